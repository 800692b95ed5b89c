import { docs, queryAll } from "./aws";

const commentsOn = (post: string) => ({
  TableName: "blog",
  ExpressionAttributeValues: { ":post": `POST#${post}`, ":comment": "COMMENT#" },
});

export async function getComments(post: string) {
  const FilterExpression = "PK = :post AND begins_with(SK, :comment)";
  const { Items = [] } = await docs.scan({ ...commentsOn(post), FilterExpression }); // mistake
  return Items.map((comment) => comment.text);
}

export async function getCommentsByKey(post: string) {
  const KeyConditionExpression = "PK = :post AND begins_with(SK, :comment)";
  const comments = await queryAll({ ...commentsOn(post), KeyConditionExpression });
  return comments.map((comment) => comment.text);
}
