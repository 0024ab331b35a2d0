from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.serializers import Strict


class Document(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        # Imported here, so that a server starts without drf-spectacular's weight.
        from config.openapi.document import current

        Strict.read_query(request)
        return Response(current())


def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
