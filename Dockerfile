FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --create-home --home-dir /data warledger \
    && chmod 700 /data

USER warledger
ENV WARLEDGER_DATA=/data PYTHONUNBUFFERED=1
# The one folder that the user can write to and that is kept, so `backup FILE` lands in it.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["warledger"]
CMD ["serve", "--host", "0.0.0.0"]
