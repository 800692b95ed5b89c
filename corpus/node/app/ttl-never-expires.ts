import { docs, epochSeconds } from "./aws";

export async function holdRoom(room: string) {
  await docs.put({ TableName: "RoomHolds", Item: { room, releaseAt: Date.now() + 600_000 } }); // mistake
}

export async function holdRoomInSeconds(room: string) {
  await docs.put({ TableName: "RoomHolds", Item: { room, releaseAt: epochSeconds() + 600 } });
}
