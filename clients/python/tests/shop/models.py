import os

from pynamodb.attributes import UnicodeAttribute
from pynamodb.models import Model


class Order(Model):
    class Meta:
        table_name = os.environ["ORDERS_TABLE"]

    customer = UnicodeAttribute(hash_key=True)
    id = UnicodeAttribute(range_key=True)


def save(order_id):
    Order("ada", order_id).save()


def orders():
    return Order.query("ada", page_size=1)
