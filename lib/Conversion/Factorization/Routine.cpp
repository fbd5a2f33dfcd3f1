//===- Routine.cpp - Algorithms written as statements ---------------------===//

#include "Conversion/Factorization/Routine.h"

#include "Conversion/Factorization/Factorization.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

Index vmap::operator+(Index lhs, Index rhs) {
  return lhs.constant && rhs.constant ? *lhs.constant + *rhs.constant
                                      : Index(lhs.scalar + rhs.scalar);
}

Index vmap::operator-(Index lhs, Index rhs) {
  return lhs.constant && rhs.constant ? *lhs.constant - *rhs.constant
                                      : Index(lhs.scalar - rhs.scalar);
}

Index vmap::min(Index lhs, Index rhs) {
  return lhs.constant && rhs.constant ? std::min(*lhs.constant, *rhs.constant)
                                      : Index(min(lhs.scalar, rhs.scalar));
}

Index vmap::half(Index index) {
  return index.constant ? *index.constant / 2 : Index(index.scalar / 2);
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

Variable::Variable(Routine &routine, Position shape, Type type)
    : routine(&routine), shape(shape), type(type),
      firstCell(routine.cells.size()) {
  routine.cells.resize(firstCell +
                       countParts() * (isUnrolled() ? countElements() : 1));
}

bool Variable::isUnrolled() const { return routine->unrolls || shape.empty(); }

int64_t Variable::countElements() const {
  int64_t count = 1;
  for (Index extent : shape)
    count *= *extent.constant;
  return count;
}

Variable Variable::transposed() const {
  Variable view = *this;
  std::swap(view.shape[0], view.shape[1]);
  view.isTransposed = !isTransposed;
  return view;
}

Variable Variable::conjugated() const {
  Variable view = *this;
  view.isConjugated = !isConjugated;
  return view;
}

Position Variable::getStored(Position position) const {
  if (isTransposed)
    std::swap(position[0], position[1]);
  return position;
}

Value &Variable::getCell(size_t part, int64_t offset) const {
  return routine->cells[firstCell + offset * countParts() + part];
}

void Variable::forEachCandidate(
    const Position &position,
    function_ref<void(int64_t, std::optional<Scalar>)> visit) const {
  using Candidate = std::pair<int64_t, std::optional<Scalar>>;
  SmallVector<Candidate> candidates(1);
  for (auto [index, extent] :
       llvm::zip_equal(getStored(position), getStored(shape))) {
    for (auto [offset, condition] : std::exchange(candidates, {})) {
      offset *= *extent.constant;
      if (index.constant) {
        candidates.emplace_back(offset + *index.constant, condition);
        continue;
      }
      for (int64_t at : llvm::seq(index.least, *extent.constant)) {
        Scalar isAt = index.scalar == at;
        candidates.emplace_back(offset + at,
                                condition ? *condition & isAt : isAt);
      }
    }
  }
  for (auto [offset, condition] : candidates)
    visit(offset, condition);
}

static Scalars getIndices(FormulaBuilder &b, const Position &position) {
  return llvm::map_to_vector<4>(position, [&](Index index) {
    return b.constant(index.scalar, b.getIndexType()).to(b.getIndexType());
  });
}

Number Variable::get(Position position) const {
  FormulaBuilder &b = routine->builder;
  Scalars parts;
  for (size_t part : llvm::seq(countParts())) {
    if (!isUnrolled()) {
      parts.push_back(
          b.extract(getCell(part), getIndices(b, getStored(position))));
      continue;
    }
    forEachCandidate(position, [&](int64_t offset, std::optional<Scalar> isIt) {
      Scalar element = b.wrap(getCell(part, offset));
      if (parts.size() == part)
        parts.push_back(element);
      else
        parts.back() = select(*isIt, element, parts.back());
    });
  }
  Number value = Number::fromParts(parts);
  return isConjugated ? conj(value) : value;
}

void Variable::set(Position position, Number value) const {
  FormulaBuilder &b = routine->builder;
  value.re = b.constant(value.re, getRealType(type));
  Scalars parts = (isConjugated ? conj(value) : value).getParts(countParts());
  for (size_t part : llvm::seq(countParts())) {
    if (!isUnrolled()) {
      getCell(part) = b.insert(parts[part], getCell(part),
                               getIndices(b, getStored(position)));
      continue;
    }
    forEachCandidate(position, [&](int64_t offset, std::optional<Scalar> isIt) {
      Value &cell = getCell(part, offset);
      cell = (isIt ? select(*isIt, parts[part], b.wrap(cell)) : parts[part])
                 .getValue();
    });
  }
}

void vmap::swap(Element x, Element y) {
  Number first = x, second = y;
  y = first;
  x = second;
}

static Sizes toSizes(Builder &builder, const Position &shape) {
  return llvm::map_to_vector(shape, [&](Index extent) -> OpFoldResult {
    if (extent.constant)
      return builder.getIndexAttr(*extent.constant);
    return extent.scalar.getValue();
  });
}

Variable Routine::declare(Position shape, Type type) {
  Variable variable(*this, shape, type);
  Value zero = constant(0, getRealType(type)).getValue();
  for (Value &cell : llvm::drop_begin(cells, variable.firstCell))
    cell = variable.isUnrolled()
               ? zero
               : createFilled(builder, toSizes(builder, shape), zero);
  return variable;
}

Element Routine::declare(Type type, Number initial) {
  Element element(Variable(*this, {}, type), {});
  return element = initial;
}

Variable Routine::declareIdentity(Index rows, Index columns, Type type) {
  Variable identity = declare({rows, columns}, type);
  forEach(0, columns, [&](Index i) { identity(i, i) = Scalar(1); });
  return identity;
}

Variable Routine::load(ValueRange parts, Type type) {
  Position shape;
  for (OpFoldResult size : getSizes(builder, parts.front()))
    shape.push_back(isa<Value>(size) ? Index(builder.wrap(size))
                                     : *getConstantIntValue(size));
  Variable variable(*this, shape, type);
  for (auto [part, tensor] : llvm::enumerate(parts)) {
    if (!unrolls) {
      variable.getCell(part) = tensor;
      continue;
    }
    SmallVector<int64_t> strides =
        computeStrides(getTensorType(tensor).getShape());
    for (int64_t offset : llvm::seq(variable.countElements()))
      variable.getCell(part, offset) =
          builder
              .extract(tensor,
                       llvm::to_vector_of<Scalar>(delinearize(offset, strides)))
              .getValue();
  }
  return variable;
}

Values Routine::store(Variable variable) {
  Values parts;
  for (size_t part : llvm::seq(variable.countParts())) {
    Sizes sizes = toSizes(builder, variable.getStored(variable.shape));
    Value tensor;
    if (!unrolls) {
      tensor = variable.getCell(part);
    } else if (variable.countElements() == 0) {
      tensor =
          tensor::EmptyOp::create(builder, sizes, getRealType(variable.type));
    } else {
      tensor = tensor::FromElementsOp::create(
          builder,
          RankedTensorType::get(*getConstantIntValues(sizes),
                                getRealType(variable.type)),
          llvm::map_to_vector(
              llvm::seq(variable.countElements()),
              [&](int64_t offset) { return variable.getCell(part, offset); }));
    }
    if (variable.isTransposed)
      tensor = transpose(builder, tensor, {1, 0});
    if (variable.isConjugated && part == 1)
      tensor = builder.map(tensor, [](Scalar x) { return -x; });
    parts.push_back(tensor);
  }
  return parts;
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

Scalar Routine::get(Index index) {
  return constant(index.scalar, builder.getIndexType());
}

void Routine::buildLoop(
    function_ref<void(Scalar)> body,
    function_ref<ValueRange(Region &, Values, Values)> createLoop) {
  // What the loop carries is known only once its body has been built.
  auto scaffold = scf::ExecuteRegionOp::create(builder, TypeRange());
  Block *block = builder.createBlock(&scaffold.getRegion());
  Value counter = block->addArgument(builder.getIndexType(), builder.getLoc());
  std::vector<Value> outside = cells;
  for (Value &cell : cells)
    cell = block->addArgument(cell.getType(), builder.getLoc());
  body(builder.wrap(counter));

  SmallVector<size_t> changed;
  BitVector unchanged(block->getNumArguments());
  for (auto [cell, before] : llvm::enumerate(outside)) {
    if (cells[cell] != block->getArgument(cell + 1))
      changed.push_back(cell);
    else
      unchanged.set(cell + 1);
  }
  Values inits, yielded;
  for (size_t cell : changed) {
    inits.push_back(outside[cell]);
    yielded.push_back(cells[cell]);
  }
  for (size_t position : unchanged.set_bits()) {
    Value argument = block->getArgument(position);
    argument.replaceAllUsesWith(outside[position - 1]);
    llvm::replace(yielded, argument, outside[position - 1]);
  }
  block->eraseArguments(unchanged);

  builder.setInsertionPoint(scaffold);
  cells = outside;
  for (auto [cell, result] :
       llvm::zip(changed, createLoop(scaffold.getRegion(), inits, yielded)))
    cells[cell] = result;
  builder.setInsertionPointAfter(scaffold);
  IRRewriter(builder).eraseOp(scaffold);
}

void Routine::forEach(Index begin, Index end, function_ref<void(Index)> body) {
  if (begin.constant && end.constant &&
      (unrolls || *end.constant <= *begin.constant + 1)) {
    for (int64_t i = *begin.constant; i < *end.constant; ++i) {
      size_t numOutside = cells.size();
      body(i);
      cells.resize(numOutside);
    }
    return;
  }
  buildLoop([&](Scalar i) { body(Index(i)); },
            [&](Region &region, Values inits, Values yielded) {
              Scalars bounds = getIndices(builder, {begin, end, 1});
              auto loop = scf::ForOp::create(builder, bounds[0].getValue(),
                                             bounds[1].getValue(),
                                             bounds[2].getValue(), inits);
              loop.getRegion().takeBody(region);
              builder.setInsertionPointToEnd(loop.getBody());
              scf::YieldOp::create(builder, yielded);
              return loop.getResults();
            });
}

void Routine::forEachBackwards(Index begin, Index end,
                               function_ref<void(Index)> body) {
  forEach(begin, end, [&](Index i) { body(begin + end - 1 - i); });
}

void Routine::forEachElement(Variable matrix,
                             function_ref<void(Index, Index)> body) {
  forEach(0, matrix.getExtent(0), [&](Index i) {
    forEach(0, matrix.getExtent(1), [&](Index j) { body(i, j); });
  });
}

void Routine::when(Scalar condition, function_ref<void()> body) {
  forEach(0, Index(condition.to(builder.getIndexType())),
          [&](Index) { body(); });
}

Scalar Routine::repeat(Index limit, function_ref<Scalar()> body) {
  // It is the last cell, and so the last that the loop carries.
  Element isDone = declare(builder.getI1Type(), Scalar(false));
  buildLoop([&](Scalar) { isDone = body(); },
            [&](Region &region, Values inits, Values yielded) {
              inits.insert(inits.begin(), get(0).getValue());
              auto loop = scf::WhileOp::create(
                  builder, ValueRange(inits).getTypes(), inits, nullptr,
                  [](OpBuilder &builder, Location loc, ValueRange carries) {
                    scf::YieldOp::create(builder, loc, carries);
                  });
              loop.getBefore().takeBody(region);
              builder.setInsertionPointToEnd(loop.getBeforeBody());
              Scalar count = builder.wrap(loop.getBeforeArguments()[0]) + 1;
              Scalar goesOn =
                  ~builder.wrap(yielded.back()) & (count < limit.scalar);
              scf::ConditionOp::create(builder, goesOn.getValue(),
                                       inserting(yielded, 0, count.getValue()));
              return loop.getResults().drop_front();
            });
  return isDone.re();
}

//===----------------------------------------------------------------------===//
// Lowering an op
//===----------------------------------------------------------------------===//

bool vmap::lowersToStraightCode(Operation *op) {
  // Where these work depends on the data.
  if (isa<EigOp, EigvalsOp, SchurOp>(op))
    return false;
  // Beyond about this many multiplications, the elements no longer fit in
  // registers, and the code only takes longer to compile.
  constexpr double maxSteps = 512;
  RankedTensorType matrix = getTensorType(op->getOperand(0));
  int64_t numLeading = matrix.getRank() - 2;
  double numElements = 0;
  for (Value value : llvm::concat<Value>(Values(op->getOperands()),
                                         Values(op->getResults()))) {
    double count = 1;
    for (int64_t extent :
         getTensorType(value).getShape().drop_front(numLeading)) {
      if (ShapedType::isDynamic(extent))
        return false;
      count *= std::max<double>(extent, 1);
    }
    numElements = std::max(numElements, count);
  }
  int64_t depth = *llvm::min_element(matrix.getShape().take_back(2));
  bool isComplex = isa<ComplexType>(matrix.getElementType());
  return numElements <= 64 &&
         numElements * depth * (isComplex ? 4 : 1) <= maxSteps;
}

static Type getWorkingType(Value tensor) {
  return getComputeType(getElementTypeOrSelf(tensor));
}

/// Calls `visit` with the parts of each of `tensors`.
static void forEachTensor(ValueRange tensors, ValueRange parts,
                          function_ref<void(Value, ValueRange)> visit) {
  for (Value tensor : tensors) {
    size_t count = isa<ComplexType>(getWorkingType(tensor)) ? 2 : 1;
    visit(tensor, parts.take_front(count));
    parts = parts.drop_front(count);
  }
}

Values
Routine::lower(Operation *op, Lowering &b,
               function_ref<Variables(Routine &, ArrayRef<Variable>)> body) {
  Values inputs, inits;
  for (Value operand : op->getOperands())
    inputs.append(splitParts(b, operand));
  for (OpResult result : op->getResults()) {
    Type type = getWorkingType(result);
    Sizes sizes = getFactorSizes(b, result);
    for (int part = 0; part < (isa<ComplexType>(type) ? 2 : 1); ++part)
      inits.push_back(tensor::EmptyOp::create(b, sizes, getRealType(type)));
  }

  Values outputs = b.forEachExample(
      getRank(op->getOperand(0)) - 2, inputs, inits,
      [&](ValueRange examples, ValueRange) {
        Routine routine(b, lowersToStraightCode(op));
        Variables operands;
        forEachTensor(
            op->getOperands(), examples, [&](Value operand, ValueRange parts) {
              operands.push_back(routine.load(parts, getWorkingType(operand)));
            });
        Values parts;
        for (const Variable &result : body(routine, operands))
          parts.append(routine.store(result));
        return parts;
      });

  Values results;
  forEachTensor(op->getResults(), outputs, [&](Value, ValueRange parts) {
    results.push_back(joinParts(b, parts));
  });
  return results;
}
