"""What a program in the next seat does."""


def send(client, match, among="legal", **fields):
    """Makes the first move on offer that has these fields."""
    view = client.view(match)
    move = next(move for move in view[among] if fields.items() <= move.items())
    client.post(f"matches/{match}/moves/", turn=view["turn"], move=move)
    return move
