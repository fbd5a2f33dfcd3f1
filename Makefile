# Each target does its own set-up on Debian 12. Plain CMake works too.

BUILD ?= build
JOBS ?= $(shell nproc)
# Passed to CMake, as in CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Release. The default
# leaves our passes unoptimised, which builds four times faster. Compiled models
# are as fast either way.
CMAKE_FLAGS ?=

LLVM := /usr/lib/llvm-22/bin
VENV := .venv-lint
# The one that sees apt's NumPy.
PYTHON ?= /usr/bin/python3
BUILD_PACKAGES := ccache clang-22 cmake libgtest-dev libgmock-dev \
	libmlir-22-dev lld-22 llvm-22-dev llvm-22-tools mlir-22-tools ninja-build \
	python3 python3-mpmath python3-numpy
PYTHON_PACKAGES := python3-dev python3-venv
TEST_PACKAGES := libopenmpi-dev openmpi-bin
LINT_PACKAGES := clang-format-22 clang-tidy-22 libclang-22-dev python3-venv
BENCH_WHEELS := jax==0.12.2 torch==2.16.0 torchvision==0.29.2
TEST_WHEELS := diffrax==0.7.2 jax==0.10.2 matplotlib==3.11.2 mpi4py==4.1.2 \
	nanobind==3.1.0 numpy==2.4.6 pytest==9.2.0 scikit-learn==1.9.1 \
	torch==2.16.0 torch-mlir==20261001 transformers==5.27.1
LINT_WHEELS := mypy==2.5.0 numpy==2.4.6 ruff==0.17.8

FOLDERS := $(wildcard benchmarks examples include lib python runtime scripts test tools)
sources = $(shell find $(FOLDERS) -name '$(1)' -not -path '*/build*/*')
CXX_FILES = $(call sources,*.c) $(call sources,*.cpp) $(call sources,*.h)

# Without this, ccache skips whatever uses the precompiled header.
export CCACHE_SLOPPINESS ?= pch_defines,time_macros

.PHONY: all configure python test wheel demo bench sanitize fuzz docs lint format clean

all: configure
	cmake --build $(BUILD) -j $(JOBS)

configure:
	@scripts/install-packages $(BUILD_PACKAGES)
ifeq ($(wildcard $(BUILD)/build.ninja),)
	cmake -S . -B $(BUILD) -G Ninja \
	  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
	  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DPython3_EXECUTABLE=$(PYTHON) \
	  -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
	  -DCMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld $(CMAKE_FLAGS)
else ifneq ($(CMAKE_FLAGS),)
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
endif

.venv-test/installed: Makefile
	@scripts/install-packages $(PYTHON_PACKAGES)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --no-cache-dir --no-compile $(TEST_WHEELS)
	@touch $@

# The package for development, which PYTHONPATH=$(BUILD)/python finds.
python: configure .venv-test/installed
	cmake -S . -B $(BUILD) -DVMAP_BUILD_PYTHON=ON \
	  -DPython_EXECUTABLE=$(abspath .venv-test)/bin/python
	cmake --build $(BUILD) -j $(JOBS) --target vmap-python

# WITH_PYTHON= leaves out the package, and so the download of PyTorch.
WITH_PYTHON ?= python
test: configure $(WITH_PYTHON)
	@scripts/install-packages $(TEST_PACKAGES)
	cmake --build $(BUILD) -j $(JOBS) --target check-vmap

wheel:
	@scripts/install-packages $(BUILD_PACKAGES) $(PYTHON_PACKAGES) libzstd-dev zlib1g-dev
	$(PYTHON) -m venv .venv-wheel
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) CMAKE_CXX_COMPILER_LAUNCHER=ccache \
	  .venv-wheel/bin/pip wheel --verbose --no-deps --wheel-dir dist .

RESNET = $(BUILD)/bin/vmap-run examples/resnet18/resnet18.mlir \
	--in-axes=0,none... --fp-contract
demo: configure
	cmake --build $(BUILD) -j $(JOBS) --target vmap-run
	@echo "ResNet-18, written for one image. Two images, against the plain loop:"
	@$(RESNET) --axis-size=2 --check
	@$(RESNET) --axis-size=16 --benchmark >$(BUILD)/demo.json
	@$(RESNET) --axis-size=16 --benchmark --loops >>$(BUILD)/demo.json
	@sed -E -e 's/.*"median_ms":([0-9]+).*/\1 ms/' \
	  -e '1s/^/16 images, batched:   /' -e '2s/^/16 images, in a loop: /' \
	  $(BUILD)/demo.json

# This JAX needs a newer Python than Debian 12 has.
.venv-bench/installed: Makefile
	@scripts/install-packages g++ openmpi-bin python3-venv time
	rm -rf $(@D)
	$(PYTHON) -m venv .venv-conda
	.venv-conda/bin/pip install --quiet py-rattler==0.28.0
	.venv-conda/bin/python scripts/install_python.py 3.12 $(abspath $(@D))
	$(@D)/bin/pip install --quiet $(BENCH_WHEELS)
	@touch $@

bench: all python .venv-bench/installed
	.venv-bench/bin/python benchmarks/compare.py --tool=$(BUILD)/bin/vmap-run \
	  --chart=$(BUILD)/performance.svg $(BENCH_FLAGS)
	.venv-bench/bin/python benchmarks/kernels.py --tool=$(BUILD)/bin/vmap-run
	.venv-bench/bin/python benchmarks/scaling.py --bin=$(BUILD)/bin
	PYTHONPATH=$(BUILD)/python .venv-test/bin/python benchmarks/from_python.py
	.venv-bench/bin/python benchmarks/ragged.py --tool=$(BUILD)/bin/vmap-run
	.venv-bench/bin/python benchmarks/ranks.py --tool=$(BUILD)/bin/vmap-run

sanitize:
	@scripts/install-packages libclang-rt-22-dev
	$(MAKE) test BUILD=build-sanitize CMAKE_FLAGS=-DVMAP_SANITIZE=ON WITH_PYTHON=

FUZZ_SECONDS ?= 180
fuzz:
	@scripts/install-packages libclang-rt-22-dev
	$(MAKE) configure BUILD=build-sanitize CMAKE_FLAGS=-DVMAP_SANITIZE=ON
	cmake --build build-sanitize -j $(JOBS) --target vmap-fuzz
	$(PYTHON) test/Import/StableHLO/refusals.py --seeds=build-sanitize/seeds
	for parser in axes options npy stablehlo; do \
	  ASAN_OPTIONS=allow_user_poisoning=0 VMAP_FUZZ=$$parser \
	    build-sanitize/bin/vmap-fuzz -dict=test/fuzz/words.dict \
	    -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build-sanitize/ \
	    $$(mktemp -d) test/fuzz/seeds build-sanitize/seeds || exit; done

docs:
	@scripts/install-packages libmlir-22-dev mlir-22-tools python3
	$(PYTHON) scripts/generate_docs.py

$(VENV)/installed: Makefile
	@scripts/install-packages $(LINT_PACKAGES)
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet $(LINT_WHEELS)
	@touch $@

$(BUILD)/TidyScope.so: scripts/TidyScope.cpp
	@scripts/install-packages $(LINT_PACKAGES)
	$(LLVM)/clang++ -shared -fPIC -fno-rtti -isystem $(LLVM)/../include $< -o $@

# clang-tidy needs the generated and the precompiled headers.
lint: all $(VENV)/installed $(BUILD)/TidyScope.so
	@scripts/install-packages $(LINT_PACKAGES)
	@echo clang-format; $(LLVM)/clang-format --dry-run --Werror $(CXX_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	@for folder in $(sort $(dir $(filter-out test/%,$(call sources,*.py)))); do \
	  echo mypy $$folder; $(VENV)/bin/mypy $$folder*.py || exit; done
	$(LLVM)/run-clang-tidy -quiet -j $(JOBS) -p $(BUILD) \
	  -load $(abspath $(BUILD))/TidyScope.so \
	  -clang-tidy-binary $(LLVM)/clang-tidy '^(?!.*(cmake_pch|site-packages))'

format: $(VENV)/installed
	@scripts/install-packages $(LINT_PACKAGES)
	@echo clang-format; $(LLVM)/clang-format -i $(CXX_FILES)
	$(VENV)/bin/ruff check --fix-only
	$(VENV)/bin/ruff format

clean:
	rm -rf $(BUILD)
