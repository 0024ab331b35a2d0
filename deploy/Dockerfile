# Built from the root of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PLAZA_DATA_DIR=/data PLAZA_BACKUP_DIR=/backups
COPY requirements.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/requirements.txt
RUN --mount=target=/source pip install --no-cache-dir --no-deps /source \
    && useradd --system plaza \
    && install -d -o plaza -m 700 /data /backups

USER plaza
VOLUME /data /backups
EXPOSE 8000
ENTRYPOINT ["plaza"]
CMD ["serve", "--host", "0.0.0.0"]
