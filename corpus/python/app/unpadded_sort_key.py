from boto3.dynamodb.conditions import Key
from pynamodb.attributes import UnicodeAttribute
from pynamodb.models import Model

from app.aws import client, resource

wiki = resource.Table("WikiPages")


class Wiki:
    def save(self, page, version, text):
        wiki.put_item(Item={"pk": page, "sk": f"V#{version}", "text": text})  # mistake

    def latest(self, page):
        reply = wiki.query(KeyConditionExpression=Key("pk").eq(page), ScanIndexForward=False, Limit=1)  # mistake
        return reply["Items"][0]["text"]


class PaddedWiki:
    def save(self, page, version, text):
        wiki.put_item(Item={"pk": page, "sk": f"V#{version:06}", "text": text})

    def latest(self, page):
        reply = wiki.query(KeyConditionExpression=Key("pk").eq(page), ScanIndexForward=False, Limit=1)
        return reply["Items"][0]["text"]


def _move(game, ply):
    return {"TableName": "chess_moves", "Item": {"game": {"S": game}, "ply": {"S": ply}}}


def _moves_after(game, ply):
    return {
        "TableName": "chess_moves",
        "KeyConditionExpression": "game = :game AND ply > :ply",
        "ExpressionAttributeValues": {":game": {"S": game}, ":ply": {"S": ply}},
        "Limit": 50,
    }


class MoveLog:
    def append(self, game, ply):
        client.put_item(**_move(game, str(ply)))  # mistake

    def since(self, game, ply):
        return [int(move["ply"]["S"]) for move in client.query(**_moves_after(game, str(ply)))["Items"]]  # mistake


class PaddedMoveLog:
    def append(self, game, ply):
        client.put_item(**_move(game, f"{ply:04}"))

    def since(self, game, ply):
        return [int(move["ply"]["S"]) for move in client.query(**_moves_after(game, f"{ply:04}"))["Items"]]


class Score(Model):
    class Meta:
        table_name = "arcade-scores"

    cabinet = UnicodeAttribute(hash_key=True)
    rank_key = UnicodeAttribute(range_key=True)
    player = UnicodeAttribute()


class Leaderboard:
    def submit(self, cabinet, player, points):
        Score(cabinet, f"SCORE#{points}#{player}", player=player).save()  # mistake

    def podium(self, cabinet):
        return [score.player for score in Score.query(cabinet, scan_index_forward=False, limit=3)]  # mistake


class PaddedLeaderboard:
    def submit(self, cabinet, player, points):
        Score(cabinet, f"SCORE#{points:09}#{player}", player=player).save()

    def podium(self, cabinet):
        return [score.player for score in Score.query(cabinet, scan_index_forward=False, limit=3)]
