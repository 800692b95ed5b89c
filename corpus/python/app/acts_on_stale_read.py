from boto3.dynamodb.conditions import Key

from app.aws import every_item, resource

recipes = resource.Table("Recipes")
tabs = resource.Table("bar-tabs")


def post_recipe(slug, title):
    recipes.put_item(Item={"slug": slug, "title": title}, ConditionExpression="attribute_not_exists(slug)")
    saved = recipes.get_item(Key={"slug": slug}).get("Item")  # mistake
    return (201, saved) if saved else (404, None)


def post_recipe_consistently(slug, title):
    recipes.put_item(Item={"slug": slug, "title": title}, ConditionExpression="attribute_not_exists(slug)")
    saved = recipes.get_item(Key={"slug": slug}, ConsistentRead=True).get("Item")
    return (201, saved) if saved else (404, None)


def _lines_of(tab):
    return Key("PK").eq(tab) & Key("SK").begins_with("LINE#")


def _bill(tab, lines):
    bill = {"PK": tab, "SK": "BILL", "amount": sum(line["amount"] for line in lines)}
    tabs.put_item(Item=bill, ConditionExpression="attribute_not_exists(SK)")


def close_tab(tab, tip):
    tabs.put_item(Item={"PK": tab, "SK": "LINE#tip", "amount": tip})
    _bill(tab, tabs.query(KeyConditionExpression=_lines_of(tab))["Items"])  # mistake


def close_tab_consistently(tab, tip):
    tabs.put_item(Item={"PK": tab, "SK": "LINE#tip", "amount": tip})
    _bill(tab, every_item(tabs.query, KeyConditionExpression=_lines_of(tab), ConsistentRead=True))
