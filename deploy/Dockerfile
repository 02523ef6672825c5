# From the top of the checkout: docker build -f deploy/Dockerfile -t herna .
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/herna ./cmd/herna && mkdir /out/data \
	&& deploy/notices.sh >/out/herna-notices.txt

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/herna /usr/bin/herna
COPY --from=build /src/LICENSE /out/herna-notices.txt /usr/share/doc/herna/
COPY --from=build --chown=65532:65532 /out/data /var/lib/herna
ENV HERNA_LISTEN=0.0.0.0:8080 HERNA_DATA=/var/lib/herna
VOLUME /var/lib/herna
EXPOSE 8080
ENTRYPOINT ["/usr/bin/herna"]
CMD ["serve"]
