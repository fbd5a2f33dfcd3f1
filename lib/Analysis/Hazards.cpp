//===- Hazards.cpp - What an op can do on inputs not meant for it ---------===//

#include "Analysis/Hazards.h"

#include "IR/BatchTypes.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "VmapDialect/IR/ExchangeOps.h"
#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

/// With static shapes, it is the verifier that has checked them.
static bool hasStaticOperands(Operation *op) {
  return llvm::all_of(op->getOperandTypes(), [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return !shaped || shaped.hasStaticShape();
  });
}

/// Returns whether `value` is a constant whose elements all pass `test`.
static bool isConstantThat(Value value,
                           function_ref<bool(const APInt &)> test) {
  APInt scalar;
  if (matchPattern(value, m_ConstantInt(&scalar)))
    return test(scalar);
  DenseIntElementsAttr elements;
  return matchPattern(value, m_Constant(&elements)) &&
         llvm::all_of(elements, test);
}

static bool isNotNegative(Value value) {
  return isConstantThat(value, [](const APInt &n) { return !n.isNegative(); });
}

/// Returns whether memory of this size exists already, or is asked for anyway.
static bool isSafeSize(Value size) {
  return size.getDefiningOp<tensor::DimOp>() || isNotNegative(size);
}

static bool isInBounds(Value index, int64_t extent) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return *constant >= 0 && *constant < extent;
  scf::ForOp loop = scf::getForInductionVarOwner(index);
  if (!loop || !isNotNegative(loop.getLowerBound()))
    return false;
  std::optional<int64_t> end = getConstantIntValue(loop.getUpperBound());
  return end && *end >= 0 && *end <= extent;
}

static bool areInBounds(ValueRange indices, Value tensor) {
  return llvm::all_of_zip(indices, getExampleShape(tensor.getType()),
                          isInBounds);
}

static bool isStaticSlice(OffsetSizeAndStrideOpInterface slice) {
  return slice.getOffsets().empty() && slice.getSizes().empty() &&
         slice.getStrides().empty();
}

static bool dividesByConstantsOnly(AffineMap map) {
  bool isSafe = true;
  map.walkExprs([&](AffineExpr part) {
    if (!llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                             AffineExprKind::CeilDiv},
                            part.getKind()))
      return;
    auto divisor =
        dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(part).getRHS());
    isSafe &= divisor && divisor.getValue() > 0;
  });
  return isSafe;
}

/// An integer may be an index, a divisor or a count, so only floats and flags
/// are taken on trust.
static bool isHarmlessPrimitive(Operation *op) {
  return llvm::all_of(op->getOperands(), [](Value operand) {
    Type element = getElementTypeOrSelf(operand);
    return isa<FloatType>(element) || element.isInteger(1);
  });
}

static bool isHarmlessArithmetic(Operation *op) {
  if (isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp, index::DivUOp,
          index::CeilDivUOp, index::RemUOp>(op))
    return isConstantThat(op->getOperand(1),
                          [](const APInt &n) { return !n.isZero(); });
  // The smallest integer divided by -1 traps too.
  if (isa<arith::DivSIOp, arith::CeilDivSIOp, arith::FloorDivSIOp,
          arith::RemSIOp, index::DivSOp, index::CeilDivSOp, index::FloorDivSOp,
          index::RemSOp>(op))
    return isConstantThat(op->getOperand(1), [](const APInt &n) {
      return !n.isZero() && !n.isAllOnes();
    });
  if (isa<math::IPowIOp>(op))
    return isNotNegative(op->getOperand(1));
  return llvm::is_contained({"arith", "complex", "index", "math"},
                            op->getName().getDialectNamespace());
}

/// Judges `op` without its regions. `shapesFit` is whether the shapes of its
/// operands are known to be right.
static bool isHarmlessItself(Operation *op, bool shapesFit) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<scf::IfOp, scf::IndexSwitchOp, scf::YieldOp, scf::InParallelOp,
            func::ReturnOp, linalg::YieldOp, linalg::IndexOp, tensor::YieldOp,
            tensor::FromElementsOp, tensor::CollapseShapeOp, tensor::BitcastOp,
            tensor::RankOp, YieldOp, ExampleOp, AxisIndexOp, AxisSizeOp,
            AllGatherOp, BatchReduceOp, OwnRowOp, BorrowOp, ReturnOp>(
          [](auto) { return true; })
      .Case([](scf::ExecuteRegionOp wrapper) {
        return wrapper.getRegion().hasOneBlock();
      })
      .Case([](scf::ForOp loop) {
        return getConstantIntValue(loop.getLowerBound()) &&
               getConstantIntValue(loop.getUpperBound()) &&
               getConstantIntValue(loop.getStep()) > 0;
      })
      .Case([](scf::ForallOp loop) {
        return loop.getNumOperands() == loop.getOutputs().size();
      })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [](auto apply) { return dividesByConstantsOnly(apply.getMap()); })
      .Case([](tensor::DimOp dim) {
        return isInBounds(dim.getIndex(),
                          getExampleShape(dim.getSource().getType()).size());
      })
      .Case([](tensor::ExtractOp extract) {
        return areInBounds(extract.getIndices(), extract.getTensor());
      })
      .Case([](tensor::InsertOp insert) {
        return areInBounds(insert.getIndices(), insert.getDest());
      })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp,
            tensor::ParallelInsertSliceOp>(
          [&](auto slice) { return shapesFit && isStaticSlice(slice); })
      .Case<tensor::EmptyOp, tensor::SplatOp>([](auto create) {
        return llvm::all_of(create.getDynamicSizes(), isSafeSize);
      })
      .Case([](tensor::GenerateOp generate) {
        return llvm::all_of(generate.getDynamicExtents(), isSafeSize);
      })
      .Case([](tensor::PadOp pad) {
        return llvm::all_of(pad.getLow(), isSafeSize) &&
               llvm::all_of(pad.getHigh(), isSafeSize);
      })
      .Case([&](tensor::CastOp cast) {
        return shapesFit || tensor::canFoldIntoConsumerOp(cast);
      })
      .Case([&](tensor::ExpandShapeOp expand) {
        return shapesFit && llvm::all_of(expand.getOutputShape(), isSafeSize);
      })
      .Case<tensor::ConcatOp, MapOp>([&](auto) { return shapesFit; })
      .Case<linalg::PackOp, linalg::UnPackOp>([&](auto pack) {
        return shapesFit && pack.getInnerTiles().empty() &&
               pack.hasPureTensorSemantics();
      })
      .Case<linalg::LinalgOp, linalg::SoftmaxOp>([&](auto structured) {
        return shapesFit && structured.hasPureTensorSemantics();
      })
      // These take any index, and leave all arithmetic to their bodies.
      .Case<GatherWindowsOp, ScanOp, ScatterWindowsOp, SortOp>(
          [&](auto) { return shapesFit; })
      .Case([&](PrimitiveOpInterface) {
        return shapesFit && isHarmlessPrimitive(op);
      })
      .Default([&](auto) {
        // One operand has no other to disagree with.
        return op->hasTrait<OpTrait::ConstantLike>() ||
               ((shapesFit || op->getNumOperands() == 1) &&
                isHarmlessArithmetic(op));
      });
}

namespace {
class HazardSearch {
public:
  bool isHarmless(Operation *op, bool shapesFit) {
    if (auto call = dyn_cast<func::CallOp>(op))
      return isHarmlessCall(call);
    return isHarmlessItself(op, shapesFit || hasStaticOperands(op)) &&
           hasHarmlessRegions(op);
  }

private:
  bool hasHarmlessRegions(Operation *op) {
    for (Region &region : op->getRegions())
      for (Operation &nested : region.getOps())
        if (!isHarmless(&nested, /*shapesFit=*/false))
          return false;
    return true;
  }

  bool isHarmlessCall(func::CallOp call) {
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        call, call.getCalleeAttr());
    if (!callee || callee.isExternal() ||
        callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()))
      return false;
    // A recursion finds the placeholder, and might not end.
    if (verdicts.try_emplace(callee, false).second) {
      bool verdict = hasHarmlessRegions(callee);
      verdicts[callee] = verdict;
    }
    return verdicts[callee];
  }

  SymbolTableCollection symbols;
  DenseMap<Operation *, bool> verdicts;
};
} // namespace

bool vmap::isHarmless(Operation *op) {
  return HazardSearch().isHarmless(op, /*shapesFit=*/false);
}

bool vmap::isHarmlessOnAnyData(Operation *op) {
  return HazardSearch().isHarmless(op, /*shapesFit=*/true);
}

bool vmap::mayFail(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return WalkResult(failure(isa<cf::AssertOp, CallOpInterface>(nested)));
      })
      .wasInterrupted();
}
