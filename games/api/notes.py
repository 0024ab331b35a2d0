"""A player's private note on a match."""

from typing import TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games import limits
from games.api.schemas import request_example
from games.api.serializers import Invitation, Strict, StrictView
from games.models import Note
from games.play import queries
from games.play.store.transaction import writing


class NewNote(Strict):
    text = serializers.CharField(
        allow_blank=True, trim_whitespace=False, max_length=limits.NOTE_LENGTH
    )


class NoteDetail(TypedDict):
    text: str
    """Empty if you have written none."""


class OwnNote(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    @extend_schema(
        operation_id="getNote",
        summary="Read your private note on a match",
        tags=["Playing"],
        responses={200: NoteDetail},
    )
    def get(self, request: Request, match_id: str) -> Response:
        player = caller(request).pk
        queries.visible(match_id, player, Invitation.read_query(request)["invitation"])
        return Response(NoteDetail(text=Note.text_of(match_id, player)))

    @extend_schema(
        operation_id="putNote",
        summary="Replace your private note on a match",
        tags=["Playing"],
        request=NewNote,
        responses={200: NoteDetail},
        examples=[request_example({"text": "Keep the park for the last turn."})],
    )
    def put(self, request: Request, match_id: str) -> Response:
        """An empty text deletes it."""
        text, player = NewNote.read(request.data)["text"], caller(request)
        match, _seats = queries.visible(match_id, player.pk, request.GET.get("invitation", ""))
        limits.NOTES.spend(player.pk)
        with writing():
            if text:
                Note.objects.update_or_create({"text": text}, match=match, player=player)
            else:
                Note.objects.filter(match=match, player=player).delete()
        return Response(NoteDetail(text=text))
