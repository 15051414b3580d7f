GOLANGCI_LINT_VERSION := v2.16.0
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
# Two options shrink the binary: the servers' libraries are compiled without inlining, and HTTP/2, which needs TLS, is left out.
SERVER_PACKAGES := net/... crypto/... vendor/... text/template/... encoding/asn1 math/big github.com/modelcontextprotocol/... github.com/google/jsonschema-go/... github.com/yosida95/...
BUILD := CGO_ENABLED=0 go build $(SERVER_PACKAGES:%=-gcflags=%=-l) -tags nethttpomithttp2 -trimpath -ldflags '-s -w -X github.com/doctool/doctool/internal/cli/command.release=$(VERSION)'
LINTER := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
FUZZTIME ?= 5m

.PHONY: build test race lint outside bench fuzz dist clean

build: ## the static binary, in bin/
	$(BUILD) -o bin/doctool ./cmd/doctool

test: ## every test that needs only Go
	go test ./...

race: ## the same, under the race detector
	CGO_ENABLED=1 go test -race ./...

lint: $(LINTER) ## the linters and the layer check, on tests too
	$(LINTER) run --build-tags outside ./...

outside: ## checks by programs that we did not write; .ci/run installs them
	npm ci --prefix test/outside --no-audit --no-fund
	go test -count=1 -tags outside ./test/outside/...

bench: build ## whole processes beside their peers; BENCH='-only peers' picks a part
	go run ./bench -doctool bin/doctool $(BENCH)

fuzz: ## every fuzz target, for FUZZTIME each
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package; \
		done; \
	done

dist: ## an archive for each platform, with checksums, in dist/
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; name=doctool-$(VERSION)-$$os-$${platform#*/}; echo $$name; \
		mkdir -p dist/$$name; cp -R README.md README.zh.md CHANGELOG.md docs examples dist/$$name; rm -rf dist/$$name/examples/.doctool; \
		cp internal/infra/format/pdf/fonts/OFL.txt dist/$$name/LICENSE-font.txt; cp internal/domain/lexicon/LICENSE dist/$$name/LICENSE-lexicon.txt; \
		GOOS=$$os GOARCH=$${platform#*/} $(BUILD) -o dist/$$name/ ./cmd/doctool; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 doctool-* > SHA256SUMS

clean:
	rm -rf bin dist

$(LINTER):
	GOBIN=$(CURDIR)/$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
