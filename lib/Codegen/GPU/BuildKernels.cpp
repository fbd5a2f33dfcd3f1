//===- BuildKernels.cpp - The kernels of one structured op ----------------===//
//
// Each element of the output gets a thread, or a warp if that makes the reads
// of a reduction contiguous. If the outputs are too few to fill the device,
// each is reduced in parts. No atomics are used, so a result is the same on
// every run.
//
//===----------------------------------------------------------------------===//

#include "Codegen/GPU/Launch.h"
#include "Codegen/GPU/Nests.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

using Values = SmallVector<Value>;

SmallVector<OpFoldResult> codegen::getExtents(ArrayRef<Loop> loops) {
  return llvm::map_to_vector(loops,
                             [](const Loop &loop) { return loop.extent; });
}

Point codegen::advance(ImplicitLocOpBuilder &builder, Point point,
                       ArrayRef<Loop> loops, Value linear) {
  for (auto [loop, steps] :
       llvm::zip(loops, buildIndices(builder, linear, getExtents(loops))))
    point = advance(builder, point, loop, steps);
  return point;
}

namespace {
class KernelBuilder {
public:
  KernelBuilder(ImplicitLocOpBuilder &builder, const LoopNest &nest)
      : builder(builder), nest(nest), combiners(nest.getCombiners()),
        independent(ArrayRef(nest.loops).take_until([](const Loop &loop) {
          return loop.isReduction;
        })),
        reductions(ArrayRef(nest.loops).drop_front(independent.size())),
        numOutputs(buildProduct(builder, getExtents(independent))),
        numTerms(buildProduct(builder, getExtents(reductions))),
        warpSize(Target::of(nest.op).gpu.warpSize) {}

  void build();

private:
  using AddTerm = function_ref<Values(Value term, ValueRange partial)>;

  Value getIndex(int64_t index) {
    return arith::ConstantIndexOp::create(builder, index);
  }
  bool isReadAlongReduction() const;
  Values combine(ValueRange lhs, ValueRange rhs);
  Values fold(Value begin, Value end, int64_t step, ValueRange inits,
              AddTerm addTerm);
  void reduce(Value begin, Value end, int64_t width, Value lane,
              AddTerm addTerm, function_ref<void(ValueRange)> finish);
  void finishOutput(const Point &output, ValueRange total);
  Values addTermOf(const Point &output, Value term, ValueRange partial) {
    return nest.buildBody(builder, advance(builder, output, reductions, term),
                          partial);
  }
  Point getOutput(Value linear) {
    return advance(builder, nest.getOrigin(), independent, linear);
  }
  void buildInParts(int64_t width, int64_t numParts);

  ImplicitLocOpBuilder &builder;
  const LoopNest &nest;
  SmallVector<Operation *> combiners;
  ArrayRef<Loop> independent, reductions;
  Value numOutputs, numTerms;
  int64_t warpSize;
};
} // namespace

/// Returns whether neighbouring terms, and not neighbouring outputs, read
/// neighbouring elements.
bool KernelBuilder::isReadAlongReduction() const {
  return llvm::any_of(llvm::seq(nest.op.getNumDpsInputs()), [&](int64_t input) {
    return isOneInteger(reductions.back().strides[input]) &&
           (independent.empty() || independent.back().moves(input));
  });
}

Values KernelBuilder::combine(ValueRange lhs, ValueRange rhs) {
  Values results;
  for (auto [combiner, left, right] : llvm::zip_equal(combiners, lhs, rhs)) {
    Operation *copy = builder.clone(*combiner);
    copy->setOperands({left, right});
    results.push_back(copy->getResult(0));
  }
  return results;
}

Values KernelBuilder::fold(Value begin, Value end, int64_t step,
                           ValueRange inits, AddTerm addTerm) {
  return scf::ForOp::create(
             builder, begin, end, getIndex(step), inits,
             [&](OpBuilder &, Location, Value term, ValueRange partial) {
               scf::YieldOp::create(builder, addTerm(term, partial));
             })
      .getResults();
}

/// Shares the terms from `begin` to `end` among `width` lanes, the first of
/// which calls `finish` on the total.
void KernelBuilder::reduce(Value begin, Value end, int64_t width, Value lane,
                           AddTerm addTerm,
                           function_ref<void(ValueRange)> finish) {
  Values total = llvm::map_to_vector(combiners, [&](Operation *combiner) {
    return buildNeutral(builder, combiner);
  });
  total = fold(builder.createOrFold<arith::AddIOp>(begin, lane), end, width,
               total, addTerm);
  if (width == 1)
    return finish(total);
  for (int64_t distance = width / 2; distance > 0; distance /= 2)
    total = combine(total, llvm::map_to_vector(total, [&](Value value) {
                      return buildShuffle(builder, value, distance);
                    }));
  scf::IfOp::create(builder,
                    arith::CmpIOp::create(builder, arith::CmpIPredicate::eq,
                                          lane, getIndex(0)),
                    [&](OpBuilder &, Location) {
                      finish(total);
                      scf::YieldOp::create(builder);
                    });
}

void KernelBuilder::finishOutput(const Point &output, ValueRange total) {
  nest.storeOutputs(builder, output,
                    combine(nest.loadOutputs(builder, output), total));
}

/// One kernel reduces parts of the terms, and a second the parts.
void KernelBuilder::buildInParts(int64_t width, int64_t numParts) {
  Value parts = getIndex(numParts);
  Values partials =
      llvm::map_to_vector(combiners, [&](Operation *combiner) -> Value {
        return memref::AllocOp::create(
            builder,
            {builder.getIndexAttr(numParts), getAsOpFoldResult(numOutputs)},
            combiner->getResult(0).getType());
      });
  Value length = builder.createOrFold<arith::CeilDivUIOp>(numTerms, parts);
  buildLaunch(builder, buildProduct(builder, {parts, numOutputs}), width,
              [&](Value item, Value lane) {
                Values place = buildIndices(builder, item, {parts, numOutputs});
                Point output = getOutput(place[1]);
                Value begin = arith::MulIOp::create(builder, place[0], length);
                Value end = arith::MinSIOp::create(
                    builder, arith::AddIOp::create(builder, begin, length),
                    numTerms);
                reduce(
                    begin, end, width, lane,
                    [&](Value term, ValueRange partial) {
                      return addTermOf(output, term, partial);
                    },
                    [&](ValueRange total) {
                      for (auto [value, buffer] : llvm::zip(total, partials))
                        memref::StoreOp::create(builder, value, buffer, place);
                    });
              });

  buildLaunch(builder, numOutputs, warpSize, [&](Value item, Value lane) {
    reduce(
        getIndex(0), parts, warpSize, lane,
        [&](Value part, ValueRange partial) {
          return combine(
              partial,
              llvm::map_to_vector(partials, [&](Value buffer) -> Value {
                return memref::LoadOp::create(builder, buffer,
                                              ValueRange{part, item});
              }));
        },
        [&](ValueRange total) { finishOutput(getOutput(item), total); });
  });
  for (Value buffer : partials)
    memref::DeallocOp::create(builder, buffer);
}

void KernelBuilder::build() {
  int64_t terms = getConstantIntValue(numTerms).value_or(cost::kEnoughThreads);
  int64_t outputs =
      getConstantIntValue(numOutputs).value_or(cost::kEnoughThreads);
  bool canShare = terms >= warpSize && outputs > 0 && !combiners.empty() &&
                  llvm::all_of(combiners, [](Operation *combiner) {
                    return isLaneType(combiner->getResult(0).getType());
                  });
  int64_t width =
      canShare && (outputs < warpSize || isReadAlongReduction()) ? warpSize : 1;
  if (canShare) {
    int64_t numParts =
        std::min({cost::kEnoughThreads / width / outputs,
                  terms / width / cost::kMinTermsPerThread, cost::kMaxParts});
    if (numParts >= cost::kMinParts)
      return buildInParts(width, numParts);
  }

  buildLaunch(builder, numOutputs, width, [&](Value item, Value lane) {
    Point output = getOutput(item);
    auto addTerm = [&](Value term, ValueRange partial) {
      return addTermOf(output, term, partial);
    };
    if (width > 1)
      return reduce(getIndex(0), numTerms, width, lane, addTerm,
                    [&](ValueRange total) { finishOutput(output, total); });
    Values inits = nest.loadOutputs(builder, output);
    nest.storeOutputs(builder, output,
                      reductions.empty()
                          ? nest.buildBody(builder, output, inits)
                          : fold(getIndex(0), numTerms, 1, inits, addTerm));
  });
}

void codegen::buildKernels(ImplicitLocOpBuilder &builder,
                           const LoopNest &nest) {
  KernelBuilder(builder, nest).build();
}
