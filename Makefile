export CGO_ENABLED := 0

.PHONY: build setup demo dist test-install gallery lint test bench conformance corpus headers verdicts faults

build:
	go build -o bin/ ./cmd/...

setup:
	@scripts/setup.sh

demo: setup build
	bin/shaderport convert examples --to glsl,glsl-es,wgsl,kage -o out
	bin/shaderport check examples --to glsl,glsl-es,wgsl,kage --goldens examples/goldens

dist:
	scripts/dist.sh dist

test-install: setup
	scripts/test-install.sh

gallery:
	go run ./internal/gallery

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...

test: lint
	@scripts/setup.sh --test
	go test ./...

# This prints the figures in docs/speed.md. BENCH picks sections.
bench: build
	@scripts/setup.sh --bench
	go run ./internal/bench $(BENCH)

# These print the figures in docs/accuracy.md, which says what each variable names.
figure = @scripts/setup.sh --test && go test ./internal/figures -count=1 -timeout=0 -v -run

conformance:
	$(if $(SHADERPORT_CONFORMANCE),,$(error set SHADERPORT_CONFORMANCE))
	$(figure) TestConformance

corpus:
	$(if $(and $(SHADERPORT_CORPUS),$(SHADERPORT_CORPUS_LIST)),,$(error set SHADERPORT_CORPUS and SHADERPORT_CORPUS_LIST))
	$(figure) TestCorpus

headers:
	$(if $(and $(SHADERPORT_CORPUS),$(SHADERPORT_CORPUS_LIST),$(SHADERPORT_UNITY_HEADERS)),,$(error set SHADERPORT_CORPUS, SHADERPORT_CORPUS_LIST and SHADERPORT_UNITY_HEADERS))
	$(figure) TestRealHeaders

verdicts:
	$(if $(and $(SHADERPORT_CORPUS),$(SHADERPORT_CORPUS_LIST)),,$(error set SHADERPORT_CORPUS and SHADERPORT_CORPUS_LIST))
	$(figure) TestVerdicts

faults:
	$(if $(and $(SHADERPORT_CORPUS),$(SHADERPORT_CORPUS_LIST)),,$(error set SHADERPORT_CORPUS and SHADERPORT_CORPUS_LIST))
	$(figure) TestFaults
