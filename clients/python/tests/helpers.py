from shop import orders


def arrange(order_id):
    orders.table.put_item(Item=orders.item(order_id))
