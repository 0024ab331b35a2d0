# The production layout on one machine. `deploy/stack start` prepares it and runs this file.
postgres: $AS_POSTGRES postgres -D "$STACK/postgres" -h 127.0.0.1 -p $PGPORT -k "" -N 200
redis: redis-server "$STACK/redis.conf"
web1: python manage.py serve --no-workers --port $((PLAZA_PORT + 1)) --metrics $((PLAZA_PORT + 3))
web2: python manage.py serve --no-workers --port $((PLAZA_PORT + 2)) --metrics $((PLAZA_PORT + 4))
worker: python manage.py work --except bots analysis
bots: python manage.py work bots analysis
beat: python manage.py beat
proxy: nginx -p "$STACK" -c nginx.conf -e stderr
