import { Entity } from "electrodb";
import { client } from "./aws";

const deliveries = (partition: ("courier" | "stage")[]) =>
  new Entity(
    {
      model: { service: "dispatch", entity: "delivery", version: "1" },
      attributes: {
        deliveryId: { type: "string", required: true },
        courier: { type: "string", required: true },
        stage: { type: ["assigned", "collected"] as const, required: true },
      },
      indexes: {
        delivery: { pk: { field: "pk", composite: ["deliveryId"] }, sk: { field: "sk", composite: [] } },
        workload: {
          index: "gsi1",
          pk: { field: "gsi1pk", composite: partition },
          sk: { field: "gsi1sk", composite: ["deliveryId"] },
        },
      },
    },
    { client, table: "dispatch" },
  );

const ByStage = deliveries(["stage"]);
const ByCourierAndStage = deliveries(["courier", "stage"]);

export async function dispatch(deliveryId: string, courier: string) {
  await ByStage.create({ deliveryId, courier, stage: "assigned" }).go(); // mistake
}

export async function dispatchByCourier(deliveryId: string, courier: string) {
  await ByCourierAndStage.create({ deliveryId, courier, stage: "assigned" }).go();
}
