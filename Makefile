export CGO_ENABLED := 0

.PHONY: build setup demo dist test-install gallery lint test bench conformance corpus headers verdicts faults readable variants random fuzz memory scripts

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
needs = $(foreach name,$(1),$(if $(SHADERPORT_$(name)),,$(error set SHADERPORT_$(name))))

conformance:
	$(call needs,CONFORMANCE)
	$(figure) TestConformance

corpus:
	$(call needs,CORPUS CORPUS_LIST)
	$(figure) TestCorpus

headers:
	$(call needs,CORPUS CORPUS_LIST UNITY_HEADERS)
	$(figure) 'TestRealHeaders|TestRealOverloads|TestHeaderNames'

verdicts:
	$(call needs,CORPUS CORPUS_LIST)
	$(figure) TestVerdicts

faults:
	$(call needs,CORPUS CORPUS_LIST)
	$(figure) TestFaults

readable:
	$(call needs,CORPUS CORPUS_LIST)
	$(figure) TestReadable

variants:
	$(call needs,CORPUS CORPUS_LIST SEEDS UNITY_HEADERS UNITY_COMPILE)
	$(figure) TestUnity

random: build
	@scripts/setup.sh --test
	GALLIVM_PERF=nopt go test ./internal/random -count=1 -timeout=0 -v -programs 5000

fuzz:
	for t in parser/preproc:FuzzRun parser:FuzzShaderLab parser:FuzzHLSL validator/scenefile:FuzzScene validator/scenefile:FuzzMaterial backends:FuzzTranslate backends/unity:FuzzConvert; do \
		go test ./$${t%:*} -run '^$$' -fuzz "^$${t#*:}$$" -fuzztime 10m -fuzzminimizetime 5x -parallel 1 || exit; done

memory:
	@scripts/setup.sh --test
	SHADERPORT_MEMORY=2000 go test ./internal/figures -count=1 -timeout=0 -v -run TestWorkerMemory

scripts:
	$(call needs,CORPUS CORPUS_LIST SEEDS CSHARP_CHECKER)
	$(figure) TestScripts
