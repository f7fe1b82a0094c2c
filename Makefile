# For OpenBench: `make EXE=path` leaves the engine at that path, and `EVALFILE=path` embeds that network.
# `FEATURES=tune` makes the search's tunables UCI options. It needs a POSIX shell: on Windows, MSYS2's or Git's.
EXE ?= portcullis
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	network="$(EVALFILE)"; \
	EVALFILE="$${network:+$$(cd "$$(dirname "$$network")" && pwd)/$$(basename "$$network")}" MAKEFLAGS= \
		cargo build --release --locked --target-dir target --features "$(FEATURES)"
	cp target/release/portcullis$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"
