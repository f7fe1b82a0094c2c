# For OpenBench: `make EXE=path` leaves the engine at that path, and `EVALFILE=path` embeds that
# network. It needs a POSIX shell: on Windows, MSYS2's or Git's.
EXE ?= portcullis
# OpenBench builds a tune just as it builds a test, so the tunables are always UCI options here.
# `make FEATURES=` leaves them out, as `cargo build --release` does.
FEATURES ?= tune
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	network="$(EVALFILE)"; \
	network="$${network:+$$(cd "$$(dirname "$$network")" && pwd)/$$(basename "$$network")}"; \
	EVALFILE="$$network" MAKEFLAGS= \
		cargo build --release --locked --target-dir target --features "$(FEATURES)"
	cp target/release/portcullis$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"
