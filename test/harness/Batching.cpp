//===- Batching.cpp - Ways to batch a row, and what they give -------------===//

#include "Batching.h"

#include "Execution/Errors.h"
#include "IR/BatchTypes.h"
#include "Variants.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::test;

static std::string formatAxes(ArrayRef<BatchAxis> axes) {
  return llvm::join(llvm::map_range(axes,
                                    [](BatchAxis axis) {
                                      return axis ? std::to_string(*axis)
                                                  : "none";
                                    }),
                    ",");
}

MarkPassOptions Level::getMarkOptions() const {
  MarkPassOptions options;
  options.inAxes = formatAxes(inAxes);
  options.outAxes = formatAxes(outAxes);
  if (isStatic)
    options.axisSize = std::to_string(sizes.front());
  return options;
}

//===----------------------------------------------------------------------===//
// Choosing configurations
//===----------------------------------------------------------------------===//

namespace {
class ConfigChooser {
public:
  /// A set of arguments.
  using Mask = llvm::SmallBitVector;

  ConfigChooser(const Row &row, Random &random)
      : row(row), function(row.function), random(random) {
    for (const Argument &argument : row.arguments)
      mappable.push_back(!argument.isShared);
    for (Type type : function.getArgumentTypes())
      llvm::copy_if(getExampleShape(type), std::back_inserter(extents),
                    [](int64_t extent) { return 1 < extent && extent <= 8; });
  }

  std::vector<Config> chooseDefaults() {
    std::vector<Config> configs;
    configs.push_back(single(mappable, std::nullopt));
    configs.back().takesAllRoutes = true;

    bool isStatic = true;
    for (const Mask &mapped : splitArguments()) {
      configs.push_back(
          single(mapped, isStatic ? std::optional(drawSize()) : std::nullopt));
      isStatic = !isStatic;
    }
    configs.push_back(single(drawSubset(), random.drawInteger(0, 2) ? 1 : 0));
    configs.push_back(nested());
    configs.back().takesAllRoutes = true;
    if (canHaveDynamicExtents(row)) {
      configs.push_back(single(drawSubset(), std::nullopt));
      configs.back().hasDynamicExtents = true;
    }
    return configs;
  }

  Config chooseAny() {
    std::optional<int64_t> size;
    if (flipCoin())
      size = random.drawInteger(0, 3) ? drawSize() : random.drawInteger(0, 1);
    Config config =
        random.drawInteger(0, 2) ? single(drawSubset(), size) : nested();
    config.hasDynamicExtents = canHaveDynamicExtents(row) && flipCoin();
    config.takesAllRoutes = true;
    return config;
  }

private:
  bool flipCoin() { return random.drawInteger(0, 1); }

  /// A rule that confuses two axes may pass if their extents are equal, and
  /// fail to compile otherwise; or the other way round.
  int64_t drawEqualSize() {
    return extents.empty() ? 2
                           : extents[random.drawInteger(0, extents.size() - 1)];
  }
  int64_t getUnequalSize() {
    int64_t size = 3;
    while (llvm::is_contained(extents, size))
      ++size;
    return size;
  }
  int64_t drawSize() { return flipCoin() ? drawEqualSize() : getUnequalSize(); }

  /// Returns some of the mappable arguments, and at least one if there is one.
  Mask drawSubset() {
    Mask subset(mappable.size());
    while (subset.none() && mappable.any())
      for (unsigned position : mappable.set_bits())
        subset[position] = flipCoin();
    return subset;
  }

  /// Returns each mappable argument alone or, if they are many, the first
  /// alone and two halves.
  SmallVector<Mask> splitArguments() {
    SmallVector<Mask> parts;
    for (unsigned position : mappable.set_bits())
      parts.emplace_back(mappable.size()).set(position);
    if (parts.size() <= 3)
      return parts;
    Mask half = drawSubset();
    while (half == mappable)
      half = drawSubset();
    return {parts.front(), half, mappable ^ half};
  }

  BatchAxis drawAxis(int64_t rank) {
    return random.drawInteger(-rank - 1, rank);
  }

  /// Returns a level around `inner`, which may be null.
  Level drawLevel(const Mask &mapped, std::optional<int64_t> staticSize,
                  const Level *inner) {
    Level level;
    for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
      int64_t rank = getExampleShape(type).size() + (inner && inner->inAxes[i]);
      level.inAxes.push_back(mapped[i] ? drawAxis(rank) : std::nullopt);
    }
    for (Type type : function.getResultTypes())
      level.outAxes.push_back(drawAxis(getExampleShape(type).size() + !!inner));

    level.isStatic = staticSize || mapped.none();
    if (level.isStatic) {
      level.sizes = {staticSize.value_or(3)};
      return level;
    }
    level.sizes = {3};
    for (int64_t size : {drawEqualSize(), getUnequalSize()})
      if (size != 3)
        level.sizes.push_back(size);
    level.sizes.append({1, 0});
    return level;
  }

  Config single(const Mask &mapped, std::optional<int64_t> staticSize) {
    return {{drawLevel(mapped, staticSize, nullptr)}};
  }

  Config nested() {
    auto perhapsStatic = [&](int64_t size) {
      return flipCoin() ? std::optional(size) : std::nullopt;
    };
    Mask innerMapped = drawSubset(), outerMapped = drawSubset();
    Level inner = drawLevel(innerMapped, perhapsStatic(3), nullptr);
    return {{inner, drawLevel(outerMapped, perhapsStatic(2), &inner)}};
  }

  const Row &row;
  func::FuncOp function;
  Random &random;
  Mask mappable;
  SmallVector<int64_t> extents;
};
} // namespace

std::vector<Config> test::chooseConfigs(const Row &row, unsigned extra,
                                        Random &random) {
  ConfigChooser chooser(row, random);
  std::vector<Config> configs = chooser.chooseDefaults();
  std::generate_n(std::back_inserter(configs), extra,
                  [&] { return chooser.chooseAny(); });
  return configs;
}

//===----------------------------------------------------------------------===//
// Stacking examples
//===----------------------------------------------------------------------===//

/// Stacks the first `size` of `slices`. There is a slice even if `size` is 0,
/// for its shape.
static Array stack(ArrayRef<const Array *> slices, int64_t axis, int64_t size) {
  SmallVector<int64_t> shape(slices.front()->getShape());
  if (axis < 0)
    axis += shape.size() + 1;
  int64_t blocks = ShapedType::getNumElements(ArrayRef(shape).take_front(axis));
  shape.insert(shape.begin() + axis, size);

  Array stacked = createArray(shape, slices.front()->getElementType());
  char *target = stacked.getBytes().data();
  for (int64_t block : llvm::seq(blocks)) {
    for (const Array *slice : slices.take_front(size)) {
      size_t bytes = slice->getBytes().size() / blocks;
      target =
          llvm::copy(slice->getBytes().slice(block * bytes, bytes), target);
    }
  }
  return stacked;
}

/// Stacks the inputs or the outputs of `examples`.
static llvm::Expected<Arrays> stackSide(MutableArrayRef<Case> examples,
                                        Arrays Case::*side,
                                        ArrayRef<BatchAxis> axes,
                                        int64_t size) {
  Arrays stacked;
  for (auto [position, axis] : llvm::enumerate(axes)) {
    Array &first = (examples.front().*side)[position];
    SmallVector<const Array *> slices;
    for (Case &example : examples) {
      slices.push_back(&(example.*side)[position]);
      if (slices.back()->getShape() != first.getShape())
        return makeError("the shape of result {0} differs between examples; "
                         "the argument that sets it should be row.shared",
                         position);
    }
    stacked.push_back(axis ? stack(slices, *axis, size) : std::move(first));
  }
  return stacked;
}

/// Each argument is drawn from its own seed, which a level changes from example
/// to example only if it maps that argument.
static llvm::Expected<Case> stackFromSeeds(
    const Row &row, ArrayRef<Level> levels, int64_t size,
    ArrayRef<uint64_t> seeds,
    function_ref<llvm::Expected<Arrays>(const Arrays &)> runExample) {
  Case result;
  if (levels.empty()) {
    for (auto [position, seed] : llvm::enumerate(seeds)) {
      Random random(seed);
      result.inputs.push_back(row.draw(position, random));
    }
    if (llvm::Error error = runExample(result.inputs).moveInto(result.outputs))
      return error;
    return result;
  }

  const Level &level = levels.consume_back();
  int64_t innerSize = levels.empty() ? 0 : levels.back().sizes.front();
  std::vector<Case> examples(std::max<int64_t>(size, 1));
  for (auto [index, example] : llvm::enumerate(examples)) {
    SmallVector<uint64_t> exampleSeeds(seeds);
    for (auto [seed, axis] : llvm::zip(exampleSeeds, level.inAxes))
      if (axis)
        seed = seed * 64 + index;
    if (llvm::Error error =
            stackFromSeeds(row, levels, innerSize, exampleSeeds, runExample)
                .moveInto(example))
      return error;
  }
  if (llvm::Error error = stackSide(examples, &Case::inputs, level.inAxes, size)
                              .moveInto(result.inputs))
    return error;
  if (llvm::Error error =
          stackSide(examples, &Case::outputs, level.outAxes, size)
              .moveInto(result.outputs))
    return error;
  return result;
}

llvm::Expected<Case> test::stackExamples(
    const Row &row, ArrayRef<Level> levels, int64_t size, Random &random,
    function_ref<llvm::Expected<Arrays>(const Arrays &)> runExample) {
  SmallVector<uint64_t> seeds(row.arguments.size());
  for (uint64_t &seed : seeds)
    seed = random.drawInteger(0, int64_t{1} << 48);
  return stackFromSeeds(row, levels, size, seeds, runExample);
}
