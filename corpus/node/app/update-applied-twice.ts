import { docs, ignoreFailedCondition } from "./aws";

export async function meterUsage(account: string, _sequence: number, megabytes: number) {
  const update = {
    TableName: "DataPlans",
    Key: { account },
    UpdateExpression: "SET usedMb = if_not_exists(usedMb, :zero) + :mb",
    ExpressionAttributeValues: { ":zero": 0, ":mb": megabytes },
  };
  await docs.update(update); // mistake
}

export async function meterUsageOnce(account: string, sequence: number, megabytes: number) {
  const update = {
    TableName: "DataPlans",
    Key: { account },
    UpdateExpression: "SET usedMb = if_not_exists(usedMb, :zero) + :mb, lastRecord = :sequence",
    ConditionExpression: "attribute_not_exists(lastRecord) OR lastRecord < :sequence",
    ExpressionAttributeValues: { ":zero": 0, ":mb": megabytes, ":sequence": sequence },
  };
  await docs.update(update).catch(ignoreFailedCondition);
}
