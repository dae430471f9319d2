# Front door to CMake. Each target first installs the system packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
PACKAGES := sh scripts/install-packages.sh
CONFIGURE := cmake -S . -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
TOOLS := $(BUILD)/tools
VENV := $(abspath $(BUILD))/venv
# The package is built for this interpreter. One that is given must have the tests' packages.
ifndef TEST_PYTHON
TEST_PYTHON := $(VENV)/bin/python
PYTHON_READY := $(VENV)/ready
endif
WITH_PYTHON := -DTIECAST_PYTHON=ON -DPython_EXECUTABLE="$$(command -v $(TEST_PYTHON))"
export TIECAST_SHARED ?= $(abspath ../shared)
PEERS ?= $(BUILD)/peers
CHECKED := $(BUILD)/sanitize
# UBSan's checks of every pointer slow the build by half, and mostly repeat AddressSanitizer's.
LEFT_TO_ASAN := null,alignment,object-size,vptr,pointer-overflow,function

.PHONY: all app demo reproduce python declarations name-model start-model wheel test test-encoder test-pip test-r test-conda sanitize lint format bench clean
.NOTPARALLEL:

all:
	@$(PACKAGES) build
	@test -f $(BUILD)/build.ninja || $(CONFIGURE) -B $(BUILD)
	cmake --build $(BUILD) -j $(JOBS) --target tiecast-cli

app: all
	$(BUILD)/tiecast app $(if $(DATA),"$(DATA)") $(OPTIONS)

demo: all
ifndef DATA
	$(BUILD)/tiecast generate --papers 20000 -o $(BUILD)/demo.csv
endif
	$(BUILD)/tiecast predict "$(or $(DATA),$(BUILD)/demo.csv)" $(if $(AUTHOR),--author "$(AUTHOR)")

reproduce: all
	@test -n "$(DATA)" || { echo "Give DATA=DIR. docs/studies.md lists the files."; exit 2; }
	$(BUILD)/tiecast reproduce "$(DATA)" -o "$(or $(OUT),$(BUILD)/studies)" $(OPTIONS)

$(VENV)/ready: tests/python/requirements.txt
	@$(PACKAGES) python
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet -r $<
	@touch $@

python: $(PYTHON_READY)
	@$(PACKAGES) build
	$(CONFIGURE) -B $(BUILD) $(WITH_PYTHON)
	cmake --build $(BUILD) -j $(JOBS) --target tiecast-cli tiecast-python

declarations: python
	PYTHONPATH=$(BUILD)/python $(TEST_PYTHON) scripts/declarations.py

name-model: all
	cmake --build $(BUILD) -j $(JOBS) --target tiecast-fit-names
	$(BUILD)/tiecast-fit-names $(DATA) src/tiecast/identity/name_coefficients.hpp

START_MODEL := src/tiecast/methods/auto/start/model.tsv
start-model: all
	cmake --build $(BUILD) -j $(JOBS) --target tiecast-start-model
	$(BUILD)/tiecast-start-model "$(or $(DATA),$(TIECAST_SHARED)/data)" $(WITHOUT) > $(BUILD)/model.tsv
	cp $(BUILD)/model.tsv $(START_MODEL)

wheel: python
	bash scripts/build-wheel.sh $(TEST_PYTHON) $(BUILD) dist

test: $(PYTHON_READY)
	@$(PACKAGES) build r test
	$(CONFIGURE) -B $(BUILD) -DTIECAST_TESTS=ON -DTIECAST_R=ON $(WITH_PYTHON)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

test-encoder: python
	$(TEST_PYTHON) -m venv $(BUILD)/encoder
	$(BUILD)/encoder/bin/pip install --quiet pandas pytest sentence-transformers
	PYTHONPATH=$(BUILD)/python $(BUILD)/encoder/bin/python -m pytest -q tests/encoder

test-pip: $(PYTHON_READY)
	@$(PACKAGES) build
	sh tests/package/pip_source.sh $(TEST_PYTHON)

test-r:
	@$(PACKAGES) build r test
	mkdir -p dist && cd dist && R CMD build --no-build-vignettes ../r
	sh tests/package/r_install.sh "$$PWD"/dist/tiecast_*.tar.gz

test-conda:
	@test -n "$(CONDA)" || { echo "This needs micromamba, mamba or conda."; exit 1; }
	sh tests/package/conda.sh $(CONDA)

$(CHECKED)/build.ninja: $(PYTHON_READY)
	@$(PACKAGES) build r test lint
	$(CONFIGURE) -B $(CHECKED) -DTIECAST_TESTS=ON -DTIECAST_R=ON $(WITH_PYTHON) -DCMAKE_BUILD_TYPE=Sanitize \
	  -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -Werror \
	  -fsanitize=address,undefined -fno-sanitize=$(LEFT_TO_ASAN) -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"

sanitize: $(CHECKED)/build.ninja
	cmake --build $(CHECKED) -j $(JOBS) --target tiecast-tests
	ctest --test-dir $(CHECKED) -j $(JOBS) --output-on-failure -LE script

$(TOOLS)/ready: scripts/lint-requirements.txt
	@$(PACKAGES) python lint
	python3 -m venv $(TOOLS)
	$(TOOLS)/bin/pip install --quiet -r $<
	@touch $@

lint: $(CHECKED)/build.ninja $(TOOLS)/ready
	git ls-files '*.cpp' '*.hpp' | xargs clang-format-19 --dry-run --Werror
	$(TOOLS)/bin/ruff format --check .
	$(TOOLS)/bin/ruff check .
	$(TOOLS)/bin/mypy --python-executable $(TEST_PYTHON)
	Rscript scripts/lint.R
	NODE_PATH=/usr/share/nodejs eslint app/assets src/tiecast/report/assets
	tsc --project tsconfig.json
	cmake $(CHECKED) --log-level=WARNING
	run-clang-tidy-19 -p $(CHECKED) -config-file .clang-tidy -j $(JOBS) -quiet '^(?!.*/nanobind/)'

format: $(TOOLS)/ready
	git ls-files '*.cpp' '*.hpp' | xargs clang-format-19 -i
	$(TOOLS)/bin/ruff format .

$(PEERS)/conda-meta/history: bench/environment.yml
	@test -n "$(CONDA)" || { echo "The peers need micromamba, mamba or conda."; exit 1; }
	rm -rf $(PEERS)
	$(CONDA) env create --yes --quiet -p $(abspath $(PEERS)) -f $<

bench: python $(PEERS)/conda-meta/history
	@$(PACKAGES) bench r
	$(CONFIGURE) -B $(BUILD) -DTIECAST_R=ON
	cmake --build $(BUILD) -j $(JOBS) --target tiecast-r
	mkdir -p $(BUILD)/r-library && cd $(BUILD) && R CMD build --no-build-vignettes $(abspath r)
	TIECAST_BUILD=$(abspath $(BUILD)) R CMD INSTALL -l $(BUILD)/r-library $(BUILD)/tiecast_*.tar.gz
	PYTHONPATH=$(abspath $(BUILD))/python \
	  $(PEERS)/bin/python bench/run.py --command $(BUILD)/tiecast --only "$(ONLY)" $(SUITES)

clean:
	rm -rf $(BUILD) dist
