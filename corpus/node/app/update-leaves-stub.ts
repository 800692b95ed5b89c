import { ElectroError, Entity } from "electrodb";
import { client } from "./aws";

export const Task = new Entity(
  {
    model: { service: "kanban", entity: "task", version: "1" },
    attributes: {
      board: { type: "string", required: true },
      taskId: { type: "string", required: true },
      title: { type: "string" },
      assignee: { type: "string" },
    },
    indexes: { task: { pk: { field: "pk", composite: ["board"] }, sk: { field: "sk", composite: ["taskId"] } } },
  },
  { client, table: "kanban" },
);

export async function removeTask(board: string, taskId: string) {
  await Task.delete({ board, taskId }).go();
}

export async function assign(board: string, taskId: string, assignee: string) {
  await Task.update({ board, taskId }).set({ assignee }).go(); // mistake
}

export async function assignIfPresent(board: string, taskId: string, assignee: string) {
  try {
    await Task.patch({ board, taskId }).set({ assignee }).go();
  } catch (error) {
    if (!(error instanceof ElectroError && error.cause?.name === "ConditionalCheckFailedException")) throw error;
  }
}
