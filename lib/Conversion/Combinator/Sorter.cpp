//===- Sorter.cpp - Putting one line in order -----------------------------===//

#include "Conversion/Combinator/Sorter.h"

#include "Conversion/Combinator/Elements.h"
#include "Conversion/Primitives/Indexing.h"
#include "Conversion/Primitives/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// A longer network, or one of more ops, takes too long to compile.
static constexpr int64_t kMaxNetworkLength = 64, kMaxNetworkOps = 2000;
/// From this many elements for each bit of the key, a radix sort's counters
/// cost less than merging.
static constexpr int64_t kMinElementsPerKeyBit = 2;
/// From this length on, fewer passes pay for more counters.
static constexpr int64_t kMinLengthForWideDigits = 2048;
static constexpr int64_t kNarrowDigitBits = 8, kWideDigitBits = 11;
/// A search beats a full sort if at most one element in this many is wanted.
static constexpr int64_t kMinElementsPerWanted = 5;
/// Up to this many wanted, a list in registers beats a heap.
static constexpr int64_t kMaxListLength = 16;
/// A search passes over this many elements at once if none is good enough.
static constexpr int64_t kBlockLength = 32;

//===----------------------------------------------------------------------===//
// Keys
//===----------------------------------------------------------------------===//

static Scalar bitcast(Scalar x, Type type) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  return {builder, arith::BitcastOp::create(builder, type, x.getValue())};
}

/// Turns sign and magnitude into two's complement order, and back.
static Scalar flipNegative(Scalar bits) {
  return select(bits < 0, bits ^ getHighest(bits.getType()), bits);
}

static Scalar shiftLeft(Scalar x, Scalar bits) {
  return Scalar::apply<arith::ShLIOp>(x, bits);
}

static Scalar shiftRight(Scalar x, Scalar bits) {
  return Scalar::apply<arith::ShRUIOp>(x, bits);
}

Type vmap::getOrderKeyType(Type type) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return IntegerType::get(type.getContext(),
                          std::max(8U, llvm::bit_ceil(width)));
}

Scalar vmap::toOrderKey(Scalar x, Type type) {
  Type keyType = getOrderKeyType(type);
  if (!isFloat(x))
    return x.to(keyType);
  return select(isNaN(x), getHighest(keyType),
                select(x == 0, 0, flipNegative(bitcast(x.to(type), keyType))));
}

Scalar vmap::fromOrderKey(Scalar key, Type type) {
  return isa<FloatType>(type) ? bitcast(flipNegative(key), type) : key.to(type);
}

//===----------------------------------------------------------------------===//
// Records
//===----------------------------------------------------------------------===//

namespace {
using Record = Scalars;
/// Returns the best so far with a record in place of their last.
using AdmitFn =
    function_ref<Scalars(ArrayRef<Scalar> best, ArrayRef<Scalar> record)>;

class Sorter {
public:
  Sorter(Lowering &b, const Ordering &ordering, ArrayRef<Scalar> lines,
         OpFoldResult length, FetchFn fetch);

  bool fitsInNetwork() const;
  Scalars sortByNetwork(int64_t count, ArrayRef<Scalar> outputs) {
    return emitAll(runNetwork(maxLength, count), outputs);
  }
  Scalars sortInMemory(Scalar count, ArrayRef<Scalar> outputs);
  Scalars selectByList(int64_t count, ArrayRef<Scalar> outputs);
  Scalars selectByHeap(OpFoldResult capacity, ArrayRef<Scalar> outputs);

private:
  Record readRecord(Scalar position);
  Scalar getKey(ArrayRef<Scalar> record);
  Scalar keysPrecede(ArrayRef<Scalar> left, ArrayRef<Scalar> right);
  Scalar precedes(ArrayRef<Scalar> left, ArrayRef<Scalar> right);
  Scalars emit(ArrayRef<Scalar> record, ArrayRef<Scalar> outputs, Scalar slot);
  Scalars emitAll(ArrayRef<Record> records, ArrayRef<Scalar> outputs);
  Scalars allocate(ArrayRef<OpFoldResult> sizes);
  Scalar index(Scalar literal) { return b.constant(literal, b.getIndexType()); }

  SmallVector<Record> runNetwork(int64_t size, int64_t count);
  Scalars radixSort(ArrayRef<Scalar> buffers);
  Scalars mergeSort(ArrayRef<Scalar> buffers);
  Scalars siftDown(ArrayRef<Scalar> heap, Scalar depth, Scalar slot,
                   ArrayRef<Scalar> record, Scalar size);
  Value findBlockMinima();
  Scalars offerRest(Scalar count, Scalars best, ScalarsFn getLast,
                    AdmitFn admit);

  Lowering &b;
  const Ordering &ordering;
  ArrayRef<Scalar> lines;
  OpFoldResult size;
  Scalar length;
  /// The length, or the greatest number if it is dynamic.
  int64_t maxLength;
  FetchFn fetch;
  Type positionType;
  /// Whether the key is the upper half of an i64, and the position the lower.
  bool isPacked;
  SmallVector<Type> recordTypes;
};
} // namespace

Sorter::Sorter(Lowering &b, const Ordering &ordering, ArrayRef<Scalar> lines,
               OpFoldResult length, FetchFn fetch)
    : b(b), ordering(ordering), lines(lines), size(length),
      length(b.wrap(length)),
      maxLength(isa<Value>(length) ? INT64_MAX : *getConstantIntValue(length)),
      fetch(fetch),
      positionType(b.getIntegerType(maxLength <= INT32_MAX ? 32 : 64)),
      isPacked(!ordering.isBefore && !ordering.isKeyEnough &&
               positionType.isInteger(32) &&
               !ordering.keyTypes[0].isInteger(64)),
      recordTypes(ordering.keyTypes) {
  if (isPacked)
    recordTypes = {b.getI64Type()};
  else if (!ordering.isKeyEnough)
    recordTypes.push_back(positionType);
}

static Record choose(Scalar condition, ArrayRef<Scalar> ifTrue,
                     ArrayRef<Scalar> ifFalse) {
  Record chosen;
  for (auto [first, second] : llvm::zip_equal(ifTrue, ifFalse))
    chosen.push_back(select(condition, first, second));
  return chosen;
}

Record Sorter::readRecord(Scalar position) {
  position = index(position);
  Record keys = ordering.getKeys(readAll(b, lines, position));
  Type i64 = b.getI64Type();
  // UPSTREAM(kept-upper-half): a bit that is set above the position makes sure
  // that a real instruction masks it out again.
  if (isPacked)
    return {shiftLeft(keys[0].to(i64), 32) |
            (position.to(i64) | llvm::PowerOf2Ceil(maxLength))};
  return ordering.isKeyEnough ? keys : join(keys, position.to(positionType));
}

Scalar Sorter::getKey(ArrayRef<Scalar> record) {
  return isPacked ? shiftRight(record[0], 32).to(ordering.keyTypes[0])
                  : record[0];
}

/// May take a tie either way if that is the order of the positions.
Scalar Sorter::keysPrecede(ArrayRef<Scalar> left, ArrayRef<Scalar> right) {
  return ordering.isBefore
             ? ordering.isBefore(left.drop_back(), right.drop_back())
             : left[0] < right[0];
}

Scalar Sorter::precedes(ArrayRef<Scalar> left, ArrayRef<Scalar> right) {
  Scalar wins = keysPrecede(left, right);
  if (isPacked || ordering.isKeyEnough)
    return wins;
  Scalar loses = keysPrecede(right, left);
  return wins | ((left.back() < right.back()) & ~loses);
}

Scalars Sorter::emit(ArrayRef<Scalar> record, ArrayRef<Scalar> outputs,
                     Scalar slot) {
  Scalar handle = record.back();
  if (isPacked)
    handle = handle & (llvm::PowerOf2Ceil(maxLength) - 1);
  if (!ordering.isKeyEnough)
    handle = handle.to(b.getIndexType());
  return writeAll(b, fetch(handle), outputs, slot);
}

/// Returns room for records: a tensor of `sizes` for each of their parts.
Scalars Sorter::allocate(ArrayRef<OpFoldResult> sizes) {
  return llvm::map_to_vector<4>(recordTypes, [&](Type type) {
    return Scalar(b, tensor::EmptyOp::create(b, sizes, type));
  });
}

//===----------------------------------------------------------------------===//
// The network
//===----------------------------------------------------------------------===//

/// Returns the pairs that Batcher's merge exchange puts in order, one after the
/// other (Knuth, TAOCP 5.2.2, Algorithm M).
static SmallVector<std::pair<int64_t, int64_t>> getNetwork(int64_t length) {
  SmallVector<std::pair<int64_t, int64_t>> pairs;
  int64_t top = llvm::PowerOf2Ceil(length) / 2;
  for (int64_t bit = top; bit > 0; bit /= 2) {
    auto addRound = [&](int64_t distance, int64_t wanted) {
      for (int64_t i = 0; i + distance < length; ++i)
        if ((i & bit) == wanted)
          pairs.emplace_back(i, i + distance);
    };
    addRound(bit, 0);
    for (int64_t span = top; span > bit; span /= 2)
      addRound(span - bit, bit);
  }
  return pairs;
}

bool Sorter::fitsInNetwork() const {
  int64_t opsPerPair = isPacked || ordering.isKeyEnough
                           ? 2
                           : 2 * (ordering.testSize + recordTypes.size()) + 4;
  return maxLength <= kMaxNetworkLength &&
         static_cast<int64_t>(getNetwork(maxLength).size()) * opsPerPair <=
             kMaxNetworkOps;
}

/// Returns the first `count` in order, of the first `size` elements.
SmallVector<Record> Sorter::runNetwork(int64_t size, int64_t count) {
  // Going backwards finds the pairs that matter to the first `count`.
  SmallVector<bool> matters(size);
  std::fill_n(matters.begin(), count, true);
  SmallVector<std::pair<int64_t, int64_t>> all = getNetwork(size), pairs;
  for (auto [low, high] : llvm::reverse(all)) {
    if (!matters[low] && !matters[high])
      continue;
    matters[low] = matters[high] = true;
    pairs.emplace_back(low, high);
  }

  SmallVector<Record> records;
  for (int64_t position : llvm::seq(size))
    records.push_back(readRecord(position));
  for (auto [low, high] : llvm::reverse(pairs)) {
    Record first = records[low], second = records[high];
    if (isPacked || ordering.isKeyEnough) {
      records[low] = {min(first[0], second[0])};
      records[high] = {max(first[0], second[0])};
      continue;
    }
    Scalar swaps = precedes(second, first);
    records[low] = choose(swaps, second, first);
    records[high] = choose(swaps, first, second);
  }
  records.truncate(count);
  return records;
}

Scalars Sorter::emitAll(ArrayRef<Record> records, ArrayRef<Scalar> outputs) {
  Scalars filled(outputs);
  for (auto [slot, record] : llvm::enumerate(records))
    filled = emit(record, filled, slot);
  return filled;
}

//===----------------------------------------------------------------------===//
// Sorts in memory
//
// Each pass moves the records from one row of `buffers` to the other. A sort
// returns the buffers, and then the row that it has left the records in.
//===----------------------------------------------------------------------===//

/// Sorts by each digit in turn, from the lowest, and skips one that all share.
Scalars Sorter::radixSort(ArrayRef<Scalar> buffers) {
  Type keyType = ordering.keyTypes[0], i64 = b.getI64Type();
  int64_t keyBits = keyType.getIntOrFloatBitWidth();
  bool isLong = isa<Attribute>(size) && maxLength >= kMinLengthForWideDigits;
  int64_t bits = isLong && keyBits > 16 ? kWideDigitBits : kNarrowDigitBits;
  int64_t numPasses = llvm::divideCeil(keyBits, bits), base = 1 << bits;
  auto getDigit = [&](ArrayRef<Scalar> record, Scalar pass) {
    Scalar key = getKey(record) ^ getLowest(keyType);
    Scalar wide =
        keyBits == 64
            ? key
            : Scalar(b, arith::ExtUIOp::create(b, i64, key.getValue()));
    return (shiftRight(wide, (pass * bits).to(i64)) & (base - 1))
        .to(b.getIndexType());
  };
  // Returns a counter as it was, and the counters.
  auto count = [&](Scalar counters, Scalar pass, Scalar digit) {
    Scalar before = b.extract(counters.getValue(), {pass, digit});
    return std::pair(before,
                     writeAll(b, before + 1, counters, {pass, digit})[0]);
  };

  Value zeros = createFilled(
      b, {b.getIndexAttr(numPasses), b.getIndexAttr(base)}, 0, positionType);
  Scalars state = b.loop(
      0, length, join(buffers, b.wrap(zeros)),
      [&](Scalar i, ArrayRef<Scalar> now) {
        Record record = readRecord(i);
        Scalar counters = now.back();
        for (int64_t pass : llvm::seq(numPasses))
          counters =
              count(counters, pass, getDigit(record, index(pass))).second;
        return join(writeAll(b, record, now.drop_back(), {0, i}), counters);
      });

  auto runPass = [&](Scalar pass, ArrayRef<Scalar> before) {
    Scalar row = before.back(), other = 1 - row;
    // Each count becomes the first slot of its digit.
    Scalars totals =
        b.loop(0, base,
               {before.drop_back().back(), b.constant(0, positionType),
                b.constant(0, positionType)},
               [&](Scalar digit, ArrayRef<Scalar> now) {
                 Scalar number = b.extract(now[0].getValue(), {pass, digit});
                 return Scalars{writeAll(b, now[1], now[0], {pass, digit})[0],
                                now[1] + number, max(now[2], number)};
               });
    Scalars counted = join(before.drop_back(2), totals[0]);
    auto move = [&](Scalar i, ArrayRef<Scalar> now) {
      Record record = readAll(b, now.drop_back(), {row, i});
      auto [slot, counters] = count(now.back(), pass, getDigit(record, pass));
      return join(writeAll(b, record, now.drop_back(),
                           {other, slot.to(b.getIndexType())}),
                  counters);
    };
    Scalar moves = totals[2] < totals[1];
    return join(b.loop(0, select(moves, length, 0), counted, move),
                select(moves, other, row));
  };
  state = b.loop(0, numPasses, join(state, index(0)), runPass);
  state.erase(state.end() - 2);
  return state;
}

/// Merges runs of twice the length in each pass, with no branch on the data.
/// Whatever the comparator says, each record is taken once.
Scalars Sorter::mergeSort(ArrayRef<Scalar> buffers) {
  Scalars filled =
      b.loop(0, length, buffers, [&](Scalar i, ArrayRef<Scalar> now) {
        return writeAll(b, readRecord(i), now, {0, i});
      });
  Scalar numPasses = index(llvm::Log2_64_Ceil(maxLength));
  if (isa<Value>(size))
    numPasses = b.loop(0, 63, index(0), [&](Scalar bit, ArrayRef<Scalar> now) {
      return Scalars{now[0] + (shiftLeft(1, bit) < length).to(bit.getType())};
    })[0];

  auto runPass = [&](Scalar pass, ArrayRef<Scalar> before) {
    Scalar row = pass & 1, other = 1 - row, width = shiftLeft(1, pass);
    auto mergeRuns = [&](Scalar pair, ArrayRef<Scalar> unmerged) {
      Scalar begin = 2 * width * pair;
      Scalar middle = min(begin + width, length);
      Scalar end = min(middle + width, length), last = end - 1;
      auto takeOne = [&](Scalar slot, ArrayRef<Scalar> carried) {
        ArrayRef<Scalar> now = carried.drop_back();
        Scalar i = carried.back(), j = middle + slot - i;
        Record left = readAll(b, now, {row, i});
        Record right = readAll(b, now, {row, min(j, last)});
        Scalar takesLeft =
            (j == end) | ((i < middle) & ~keysPrecede(right, left));
        return join(
            writeAll(b, choose(takesLeft, left, right), now, {other, slot}),
            i + takesLeft.to(i.getType()));
      };
      Scalars merged = b.loop(begin, end, join(unmerged, begin), takeOne);
      merged.pop_back();
      return merged;
    };
    return b.loop(0, shiftRight(length - 1, pass + 1) + 1, before, mergeRuns);
  };
  return join(b.loop(0, numPasses, filled, runPass), numPasses & 1);
}

Scalars Sorter::sortInMemory(Scalar count, ArrayRef<Scalar> outputs) {
  bool byRadix = !ordering.isBefore &&
                 maxLength >= kMinElementsPerKeyBit *
                                  ordering.keyTypes[0].getIntOrFloatBitWidth();
  Scalars buffers = allocate({b.getIndexAttr(2), size});
  buffers = byRadix ? radixSort(buffers) : mergeSort(buffers);
  Scalar row = buffers.pop_back_val();
  return b.loop(0, count, outputs, [&](Scalar slot, ArrayRef<Scalar> now) {
    return emit(readAll(b, buffers, {row, slot}), now, slot);
  });
}

//===----------------------------------------------------------------------===//
// The first few
//===----------------------------------------------------------------------===//

/// Returns the least key of each whole block, which vectors find quickly.
Value Sorter::findBlockMinima() {
  OpFoldResult numBlocks = b.getIndexAttr(maxLength / kBlockLength);
  OpFoldResult covered = b.getIndexAttr(maxLength - maxLength % kBlockLength);
  OpFoldResult zero = b.getIndexAttr(0), one = b.getIndexAttr(1);
  Values blocks = llvm::map_to_vector(unwrapAll(lines), [&](Value line) {
    return splitAxis(
        b, tensor::ExtractSliceOp::create(b, line, zero, covered, one), 0,
        {numBlocks, b.getIndexAttr(kBlockLength)});
  });
  auto takeLesser = [&](ArrayRef<Scalar> scalars) {
    Scalars elements;
    for (auto [element, block] : llvm::zip(scalars.drop_front(), blocks))
      elements.push_back(element.to(getTensorType(block).getElementType()));
    return Scalars{min(scalars[0], ordering.getKeys(elements)[0])};
  };
  Type type = ordering.keyTypes[0];
  return b.reduceAll(blocks, /*axes=*/1, /*keepAxes=*/false,
                     b.constant(getHighest(type), type), takeLesser)[0];
}

/// Admits to the `best` of the first `count` elements each later one that beats
/// the last of them. One that only ties lies behind it, and stays out.
Scalars Sorter::offerRest(Scalar count, Scalars best, ScalarsFn getLast,
                          AdmitFn admit) {
  auto offerOne = [&](Scalar i, ArrayRef<Scalar> now) {
    Record record = readRecord(i);
    return b.when(
        keysPrecede(record, getLast(now)), [&] { return admit(now, record); },
        now);
  };
  // On a GPU, the minima of a dynamic length would have no memory.
  if (isa<Value>(size) || maxLength < 2 * kBlockLength)
    return b.loop(count, length, best, offerOne);

  Value minima = findBlockMinima();
  auto offerBlock = [&](Scalar block, ArrayRef<Scalar> now) {
    Scalar begin = block * kBlockLength;
    auto offerAll = [&] {
      return b.loop(max(begin, count), begin + kBlockLength, now, offerOne);
    };
    return b.when(b.extract(minima, block) < getKey(getLast(now)), offerAll,
                  now);
  };
  best = b.loop(0, maxLength / kBlockLength, best, offerBlock);
  return b.loop(max(count, maxLength - maxLength % kBlockLength), length, best,
                offerOne);
}

/// Keeps the best so far in registers, in order.
Scalars Sorter::selectByList(int64_t count, ArrayRef<Scalar> outputs) {
  size_t width = recordTypes.size();
  auto get = [&](ArrayRef<Scalar> list, int64_t slot) {
    return Record(list.slice(slot * width, width));
  };
  auto insert = [&](ArrayRef<Scalar> list, ArrayRef<Scalar> record) {
    Scalars next;
    // What moves into a slot if the new record comes before its present one.
    Record incoming(record);
    for (int64_t slot : llvm::seq(count)) {
      Record present = get(list, slot);
      Scalar yields = keysPrecede(record, present);
      next.append(choose(yields, incoming, present));
      incoming = choose(yields, present, record);
    }
    return next;
  };
  Scalars list;
  for (const Record &record : runNetwork(count, count))
    list.append(record);
  list = offerRest(
      index(count), list,
      [&](ArrayRef<Scalar> now) { return get(now, count - 1); }, insert);
  return emitAll(
      llvm::map_to_vector(llvm::seq(count),
                          [&](int64_t slot) { return get(list, slot); }),
      outputs);
}

/// Puts `record` into the hole at `slot` or below it, within the first `size`
/// slots. The number of steps is fixed; the spare ones change nothing.
Scalars Sorter::siftDown(ArrayRef<Scalar> heap, Scalar depth, Scalar slot,
                         ArrayRef<Scalar> record, Scalar size) {
  size = index(size);
  auto step = [&](Scalar, ArrayRef<Scalar> carried) {
    ArrayRef<Scalar> now = carried.drop_back();
    Scalar hole = carried.back();
    Scalar left = min(2 * hole + 1, size - 1), right = min(left + 1, size - 1);
    Record first = readAll(b, now, left), second = readAll(b, now, right);
    Scalar goesRight = precedes(first, second);
    Record child = choose(goesRight, second, first);
    Scalar sinks = (2 * hole + 1 < size) & precedes(record, child);
    return join(writeAll(b, child, now, hole),
                select(sinks, left + goesRight.to(left.getType()), hole));
  };
  Scalars last = b.loop(0, depth, join(heap, index(slot)), step);
  return writeAll(b, record, ArrayRef(last).drop_back(), last.back());
}

/// Keeps the best so far in a heap, whose root is the last of them. That takes
/// O(n log count) steps.
Scalars Sorter::selectByHeap(OpFoldResult capacity, ArrayRef<Scalar> outputs) {
  Scalar count = b.wrap(capacity);
  std::optional<int64_t> known = getConstantIntValue(capacity);
  Scalar depth = known ? index(llvm::Log2_64(*known))
                       : 63 - count.to(b.getI64Type())
                                  .apply<math::CountLeadingZerosOp>()
                                  .to(b.getIndexType());
  Scalars heap =
      b.loop(0, count, allocate(capacity), [&](Scalar i, ArrayRef<Scalar> now) {
        return writeAll(b, readRecord(i), now, i);
      });
  heap = b.loop(0, count / 2, heap, [&](Scalar i, ArrayRef<Scalar> now) {
    Scalar parent = count / 2 - 1 - i;
    return siftDown(now, depth, parent, readAll(b, now, parent), count);
  });

  heap = offerRest(
      count, heap,
      [&](ArrayRef<Scalar> now) { return readAll(b, now, index(0)); },
      [&](ArrayRef<Scalar> now, ArrayRef<Scalar> record) {
        return siftDown(now, depth, 0, record, count);
      });

  // The root goes to the last free slot, and the last leaf takes its place.
  Scalars drained = b.loop(
      0, count, join(outputs, heap), [&](Scalar i, ArrayRef<Scalar> carried) {
        ArrayRef<Scalar> now = carried.drop_front(outputs.size());
        Scalar last = count - 1 - i;
        Scalars filled = emit(readAll(b, now, index(0)),
                              carried.take_front(outputs.size()), last);
        return join(filled, siftDown(now, depth, 0, readAll(b, now, last),
                                     max(last, 1)));
      });
  drained.truncate(outputs.size());
  return drained;
}

bool vmap::sortsInMemory(Lowering &b, const Ordering &ordering,
                         OpFoldResult length) {
  return !Sorter(b, ordering, /*lines=*/{}, length, /*fetch=*/nullptr)
              .fitsInNetwork();
}

Scalars vmap::sortLines(Lowering &b, const Ordering &ordering,
                        ArrayRef<Scalar> lines, OpFoldResult length,
                        OpFoldResult count, ArrayRef<Scalar> outputs,
                        FetchFn fetch) {
  Sorter sorter(b, ordering, lines, length, fetch);
  std::optional<int64_t> known = getConstantIntValue(length);
  std::optional<int64_t> few =
      count ? getConstantIntValue(count) : std::nullopt;
  if (sorter.fitsInNetwork())
    return sorter.sortByNetwork(few.value_or(*known), outputs);
  if (!count || ordering.isBefore ||
      (few && known && *few > *known / kMinElementsPerWanted))
    return sorter.sortInMemory(b.wrap(count ? count : length), outputs);
  if (few)
    return *few <= kMaxListLength ? sorter.selectByList(*few, outputs)
                                  : sorter.selectByHeap(count, outputs);

  Scalar wanted = b.wrap(count), most = b.wrap(length) / kMinElementsPerWanted;
  Scalars found =
      b.when((wanted > 0) & (wanted <= most),
             [&] { return sorter.selectByHeap(count, outputs); }, outputs);
  return b.when(
      wanted > most, [&] { return sorter.sortInMemory(wanted, found); }, found);
}
