from functools import cached_property

from app.aws import client, resource


class FlagStore:
    def is_on(self, flag):
        schema = client.describe_table(TableName="feature-flags")["Table"]["KeySchema"]  # mistake
        reply = client.get_item(TableName="feature-flags", Key={schema[0]["AttributeName"]: {"S": flag}})
        return "Item" in reply and reply["Item"]["enabled"]["BOOL"]


class CachingFlagStore:
    @cached_property
    def _schema(self):
        return client.describe_table(TableName="feature-flags")["Table"]["KeySchema"]

    def is_on(self, flag):
        reply = client.get_item(TableName="feature-flags", Key={self._schema[0]["AttributeName"]: {"S": flag}})
        return "Item" in reply and reply["Item"]["enabled"]["BOOL"]


class ContactForm:
    def submit(self, message_id, text):
        table = resource.Table("ContactMessages")
        if table.table_status != "ACTIVE":  # mistake
            raise RuntimeError("The table is not ready")
        table.put_item(Item={"messageId": message_id, "text": text})


class CheckedOnceContactForm:
    def __init__(self):
        self.table = resource.Table("ContactMessages")
        if self.table.table_status != "ACTIVE":
            raise RuntimeError("The table is not ready")

    def submit(self, message_id, text):
        self.table.put_item(Item={"messageId": message_id, "text": text})
