//===- CostModel.h - What work costs ----------------------------*- C++ -*-===//
//
// Every tuned number of code generation, and the estimates that they are held
// against. A wrong one makes code slow, but never wrong. Facts of the hardware
// are in Target.h.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_TARGET_COSTMODEL_H
#define VMAP_LIB_CODEGEN_TARGET_COSTMODEL_H

#include "Codegen/Target/Target.h"

namespace mlir::vmap::codegen::cost {

//===----------------------------------------------------------------------===//
// Estimates
//===----------------------------------------------------------------------===//

/// Stands in for a dynamic extent, or the trip count of a counted loop.
inline constexpr int64_t kTypicalExtent = 64;
/// Stands in for the rounds of a loop that ends when it will.
inline constexpr int64_t kTypicalRounds = 256;

/// Stands in for the lanes of a register.
inline constexpr int64_t kTypicalLanes = 8;
/// The instructions of a math function, and of a power.
inline constexpr double kTypicalFunction = 20, kTypicalPower = 120;

/// Returns the product of `extents`, where a dynamic one counts as `guess`.
double estimateCount(ArrayRef<int64_t> extents, double guess = kTypicalExtent);

/// Likewise for the elements of a tensor or a scalar.
double estimateElements(Value value);

/// Returns how often the body of `op` runs each time that `op` does.
double estimateRounds(Operation *op);

/// Returns how often `op` runs each time that the body of `ancestor` does.
double estimateRuns(Operation *op, Operation *ancestor);

/// Returns roughly the instructions of one round of `loop`, which is scalar
/// code.
double estimateRound(Operation *loop);

/// Returns roughly the instructions that `op` takes, without its regions.
double estimateOp(Operation *op);

/// Returns the machine to make a choice for if the choice orders a sum. That
/// way a result is the same whatever it is compiled for.
Target getTargetForSums();

//===----------------------------------------------------------------------===//
// Scalar code
//===----------------------------------------------------------------------===//

/// Beyond this many elements, a tensor in registers spills.
inline constexpr int64_t kMaxSmallElements = 64;
/// Scratch memory for a vector of examples should not be far beyond the caches.
inline constexpr int64_t kMaxLargeElements = 1 << 16;
inline constexpr int64_t kMaxScratchBytes = 512 << 10;
/// Longer scalar code takes too long to compile, unless it stands for so many
/// structured ops that their loop nests would take longer still.
inline constexpr int64_t kMaxScalarOps = 6000;
inline constexpr int64_t kScalarOpsPerLoopNest = 24;
/// Unrolled code is the fastest, but compiling it takes ever longer. The steps
/// of a structured op to unroll if it could be loops in scratch memory, and if
/// the map would otherwise run in chunks.
inline constexpr int64_t kUnrollRatherThanLoop = 128;
inline constexpr int64_t kUnrollRatherThanChunk = 512;
/// Unrolling makes the indices of a short loop constants: the rounds of a loop
/// of the user's, and the steps of one of ours.
inline constexpr int64_t kMaxUnrolledRounds = 4;
inline constexpr int64_t kMaxUnrolledSteps = 8;
/// A loop whose rounds each have their own constants is worth more rounds, up
/// to this many ops in all.
inline constexpr int64_t kMaxSpecializedRounds = 8;
inline constexpr int64_t kMaxSpecializedOps = 1500;
/// An index that varies takes a select for each element of a small tensor. The
/// elements that are cheap to read that way in a loop, cheap to write where the
/// lanes agree on the index and where they do not, and still worth writing.
inline constexpr int64_t kCheapSelectedReads = 2;
inline constexpr int64_t kCheapAgreedWrites = 4, kCheapSelectedWrites = 16;
inline constexpr int64_t kMaxSelectedWrites = 32;
/// The elements that a loop may copy in each round, for one update.
inline constexpr int64_t kMaxCopiedElements = 256;
/// The sums that advance together in registers, if they are all of a result and
/// if they are a part. Such a part takes up to this many ops.
inline constexpr int64_t kMaxInterleavedSums = 16, kMaxTiledSums = 9;
inline constexpr int64_t kMaxTiledOps = 48;

//===----------------------------------------------------------------------===//
// SIMD
//===----------------------------------------------------------------------===//

/// From this many elements on, a row or a tensor fills the lanes by itself.
inline constexpr int64_t kFullVectors = 32;
/// Work on narrow rows in loops is this many times as slow op by op.
inline constexpr double kNarrowRowPenalty = 4;
/// Work on long rows is this many times as slow in lanes, where they spill.
inline constexpr double kSpillPenalty = 1.5;
/// Op by op, each row takes the time of this many ops on vectors: to start it,
/// to combine its lanes, and to load or store a part of a vector.
inline constexpr double kOpsPerRow = 8, kOpsPerRowReduction = 24,
                        kOpsPerRowRemainder = 12;
/// To load a vector, widen it and add it to a sum over the batch takes this
/// many.
inline constexpr double kOpsPerSummedVector = 10;
/// To move an element of each lane into place, or out again, takes this many.
inline constexpr double kOpsPerStagedElement = 14;
/// The calls that move them take this many, however few the examples are.
inline constexpr double kOpsToStage = 3000;
/// With no loop, or one that diverges, lanes must be this much faster to be
/// worth that.
inline constexpr double kMinGainOfLanes = 1.2;
/// With no loop, the arithmetic that pays for one strided access of a thread.
inline constexpr int64_t kOpsPerStridedAccess = 3;
/// Staging copies this many elements in the time of one gather.
inline constexpr double kCopiesPerGather = 8;
/// Up to this stride, a load is a wide load and a shuffle, and not a gather.
inline constexpr int64_t kMaxShuffledStride = 4;
/// A body of up to this many ops is too short to have a mask on each iteration.
inline constexpr int64_t kMaxOpsOfShortBody = 32;
/// One lane of a gather takes the time of this many scalar ops, and an op on
/// vectors that of this many.
inline constexpr double kOpsPerGatheredLane = 4, kOpsPerVectorOp = 2;
/// A scalar op that waits for the one before takes the time of this many.
inline constexpr double kOpsPerChainedOp = 4;
/// A body this short may get a second copy for a special case.
inline constexpr int64_t kMaxOpsOfRepeatedBody = 128;
/// Its scalar code may then be this long.
inline constexpr int64_t kMaxRepeatedScalarOps = 512;
/// Single iterations are such a case if each runs this many ops.
inline constexpr double kMinNarrowedWork = 64;
/// An operand that lanes would gather is transposed for this many uses.
inline constexpr double kUsesPerTransposition = 8;
/// A reduction over rows of at least this length reads so many at a time, which
/// the processor can fetch ahead in.
inline constexpr int64_t kMinBandedRow = 512, kRowsPerBand = 8;
/// Threads take up to this many of its columns at a time.
inline constexpr int64_t kMaxBandWidth = 2048;
inline constexpr int64_t kMinLanes = 4;
/// Several registers for each value hide the latency of a round, but make more
/// examples wait for the slowest.
inline constexpr int64_t kMaxInterleave = 4;
inline constexpr int64_t kMaxDivergentInterleave = 2;
/// Math functions that are up to this many ops apart take turns likewise. Each
/// needs about so many registers.
inline constexpr int64_t kMaxInterleavedDistance = 128,
                         kRegistersPerFunction = 5;
/// A body with fewer independent ops than this cannot keep a core busy.
inline constexpr double kEnoughParallelism = 5;
/// It gets the most registers if an example's scratch has at most these bytes.
inline constexpr int64_t kMaxScratchOfChain = 256;
/// A processor runs examples of up to this many scalar ops side by side.
inline constexpr double kMaxOverlappedOps = 32;
/// This many registers hide the loop around a short body.
inline constexpr int64_t kElementwiseInterleave = 2;
/// Such wider lanes pay for a part of them left over after this many rounds.
inline constexpr int64_t kRoundsPerRemainder = 4;
/// A processor finds the best order of fewer vector instructions by itself.
inline constexpr int64_t kMinOrderedInstructions = 16;
/// The lanes' scratch memory takes at most one part in this many of the cache,
/// or in so many if staging it is most of the work.
inline constexpr int64_t kCachePerScratch = 4, kCachePerStagedScratch = 8;
/// What one task stages should stay in the first-level cache.
inline constexpr int64_t kMaxStagedBytes = 16 << 10;
/// How often a task fills the lanes. It does so more often if it has to pay for
/// the calls that stage its data, or for a partial result.
inline constexpr int64_t kRoundsPerTask = 4;
inline constexpr int64_t kRoundsPerStagingTask = 32;
inline constexpr int64_t kRoundsPerReducingTask = 64;
/// The slow examples of a task should fill the lanes again. An odd number keeps
/// the rows of scratch memory in different sets of the cache.
inline constexpr int64_t kRoundsPerQueuingTask = 63;
/// A loop with this many results keeps them only in rounds that a lane ends on.
inline constexpr size_t kMinGuardedSelects = 8;
/// The instructions that it takes to put lanes in the queue, and for each value
/// of each lane.
inline constexpr double kOpsToQueue = 300, kOpsPerQueuedValue = 2;
/// A small batch is cut into this many tasks for each thread.
inline constexpr int64_t kTasksPerThread = 4;

//===----------------------------------------------------------------------===//
// Chunks and threads
//===----------------------------------------------------------------------===//

/// A step of a product runs from registers, and this many fit in any other.
inline constexpr double kProductStepsPerStep = 8;
/// A product is this many times as fast if a batch shares one operand.
inline constexpr double kGainOfSharedWeights = 3;
/// A batch runs a loop this many times as long as its average example needs.
inline constexpr double kWaitingPenalty = 2;
/// A branch that the processor cannot foresee takes the time of this many ops
/// on average, and a select, with its loads and its store, that of so many.
inline constexpr double kOpsPerMisprediction = 20, kOpsPerSelect = 4;
/// Examples of up to this many elements had better wait for each other in a
/// loop, if they are at least so many.
inline constexpr int64_t kMaxTinyElements = 8, kMinTinyExamples = 64;
/// An op has a few operands in the cache at once.
inline constexpr double kLiveValues = 6;
/// Loops go over a chunk again and again, so theirs is for the first-level
/// cache, which is about this many times smaller.
inline constexpr double kSecondPerFirstCache = 12;
/// One example may take this many times the ops of one in a chunk, since the
/// processor fetches the next meanwhile.
inline constexpr double kGainOfOverlap = 1.05;
/// Each chunk reads all the weights again, which this many uses pay for.
inline constexpr double kUsesPerWeight = 256;
/// A sparse weight needs this part of them. It reads the examples out of order,
/// so more of them would only leave the cache.
inline constexpr double kSparseWeight = 1.0 / 8;
inline constexpr int64_t kMaxChunkSize = 1 << 14;
/// A branch is worth grouping by, or a slice, from this many weights on. A
/// chunk is made large enough for each of its groups to pay for theirs, within
/// these bytes. A branch counts as this many groups, since one may be rare.
inline constexpr double kMinGroupedWeights = 1 << 12;
inline constexpr double kMaxGroupedBytes = 8 << 20;
inline constexpr double kGroupsPerBranch = 4;
/// A loop runs a round at a time if it has this many shared weights, and so
/// many for each element that it carries, which a round may copy.
inline constexpr double kMinWeightsOfRound = 1 << 10,
                        kWeightsPerCarriedElement = 4;
/// A small loop becomes a part if it has one in this many of the ops, and a
/// product beside it is kept out of the lanes if it has one in so many.
inline constexpr double kWorkPerSplitLoop = 64, kWorkPerSplitProduct = 32;
/// Parts hand on up to these bytes at a time, of up to so many examples.
inline constexpr double kMaxHandedOnBytes = 2 << 20;
inline constexpr int64_t kMaxPartSize = 1024;
/// An inner map whose values take more than this has chunks of its own.
inline constexpr double kMaxInnerMapBytes = 4 << 20;
/// The steps of a product that pay for one element of a partial result.
inline constexpr double kStepsPerPartialElement = 256;
/// The examples that pay for one addition to a partial result of their size,
/// and that are worth taking if their terms are not stored.
inline constexpr double kExamplesPerAddition = 8,
                        kExamplesPerFusedAddition = 64;
/// A batch of up to so many chunks is too small to pay for a partial result.
inline constexpr int64_t kChunksOfFew = 4;
/// The partial results of a batch reduction: as many as fit in these bytes, but
/// enough to share among threads.
inline constexpr double kMaxPartialBytes = 16 << 20;
inline constexpr int64_t kMinBlocks = 8, kMaxBlocks = 256;
/// A task runs at least about this many ops, to pay for waking its thread.
inline constexpr double kMinTaskOps = 1 << 15;
/// A small batch gets a thread for this many ops on vectors, at most, and a
/// partial result for so many.
inline constexpr double kMinOpsPerThread = 1 << 13, kMinOpsPerBlock = 1 << 14;
/// However short its dynamic extents, an example has this much of its work.
inline constexpr double kLeastShareOfWork = 0.25;
/// The fewest examples in a block whose partial result has dynamic extents.
inline constexpr int64_t kMinGrainOfOpenResult = 64;
/// The ops on scalars from which one structured op may get threads.
inline constexpr double kMinParallelOps = 1 << 18;
/// One such op is cut into about this many tasks, of at least so many vectors.
inline constexpr int64_t kEnoughTasks = 64;
inline constexpr double kMinVectorsPerTask = 128;

//===----------------------------------------------------------------------===//
// Ops and buffers
//===----------------------------------------------------------------------===//

/// A longer fused body runs out of registers, and takes ever longer to fuse.
inline constexpr size_t kMaxFusedOps = 200;
/// A loop carries a value rather than repeat this many ops for each element.
inline constexpr double kOpsPerCarriedElement = 4;
/// A loop goes inside its one op if that has at most this many for each
/// operand.
inline constexpr double kOpsPerSunkOperand = 1.25;
/// The ops that may be inlined into one map.
inline constexpr int64_t kMaxInlinedOps = 5000;
/// The tuned kernel pays if it uses each operand often enough: the least rows
/// and columns, depth, and steps of one matrix product.
inline constexpr int64_t kMinTunedSide = 4;
inline constexpr int64_t kMinTunedDepth = 8;
inline constexpr int64_t kMinTunedSteps = 1 << 12;
inline constexpr int64_t kMinTunedStepsOnGPU = 1 << 14;
/// A convolution takes its channels last if an image has this many pixels to
/// pay for transposing the filter, and its features fill whole panels.
inline constexpr double kMinTurnedPixels = 192;
inline constexpr int64_t kTurnedFeatures = 16;
/// From this many steps on, a complex product is better as four real ones.
inline constexpr int64_t kMinSplitProductSteps = 1 << 12;
/// Up to these many elements, plain code in lanes beats a kernel of the
/// runtime: for a Fourier transform, for a factorization, and for one that
/// iterates.
inline constexpr int64_t kMaxLaneSignal = 16;
inline constexpr int64_t kMaxLaneMatrix = 1024;
inline constexpr int64_t kMaxIteratedLaneMatrix = 100;
/// Between these lengths the runtime sorts faster than a network or a radix
/// sort does: integers alone, and anything by its keys.
inline constexpr int64_t kMinKernelSort = 65, kMaxKernelSort = 1 << 20,
                         kMaxKernelArgsort = 1 << 14;
/// A search is faster still for one element in this many.
inline constexpr double kElementsPerSearched = 32;
/// Updates are added one by one to a table that is this many times their size.
inline constexpr double kTableElementsPerUpdate = 16;
/// From this many elements on, a branch around an update beats a select.
inline constexpr int64_t kMinGuardedElements = 256;
/// The least elements of a matrix that the runtime transposes.
inline constexpr int64_t kMinTransposedElements = 64;
/// The bytes of one temporary on the stack, and of all that a function has.
inline constexpr int64_t kMaxStackBufferBytes = 4 << 10;
inline constexpr int64_t kMaxStackFrameBytes = 64 << 10;

//===----------------------------------------------------------------------===//
// Compile time
//===----------------------------------------------------------------------===//

/// A function with more loops than this calls its nests, of at most so many.
inline constexpr int64_t kMaxLoopsPerFunction = 64, kMaxLoopsPerPart = 16;
/// A longer block is cut into parts, each long enough to pay for its call.
inline constexpr int64_t kMaxOpsPerBlock = 1 << 14, kOpsPerPart = 1 << 11;
inline constexpr int64_t kOpsPerMathFunction = 16;
/// A function that passes on more fields of descriptors than this is not
/// optimised, unless one in so many instructions computes floats or vectors.
inline constexpr int64_t kMaxOptimizedFields = 256;
inline constexpr int64_t kInstructionsPerComputation = 64;
/// Its blocks are cut to this length, for the instruction selector.
inline constexpr int64_t kInstructionsPerBlock = 64;
/// Threads write machine code as objects of at least so many instructions, and
/// of at most about so many objects.
inline constexpr int64_t kMinInstructionsPerObject = 500, kMaxObjects = 16;
/// A tensor of up to so many elements is copied after it has passed through so
/// many branches and calls.
inline constexpr int64_t kMaxRenewedElements = 1 << 12, kMaxAliasLinks = 16;
/// From this many reads of a tensor on, those in branches are merged too.
inline constexpr int64_t kManyReads = 256;
/// Blocks that have so many math functions each keep them as calls, if they
/// have more than so many in all.
inline constexpr size_t kFunctionsOfLongBlock = 16, kMaxInlinedFunctions = 256;

//===----------------------------------------------------------------------===//
// GPU
//===----------------------------------------------------------------------===//

/// A thread leaves one partial result of a batch reduction, so it takes several
/// examples.
inline constexpr int64_t kExamplesPerPartial = 8;
/// Fewer threads than this leave much of a large device idle.
inline constexpr int64_t kEnoughThreads = 1 << 16;
/// A reduction with few outputs is cut into parts. Fewer than the least would
/// not pay for the second kernel.
inline constexpr int64_t kMinParts = 8, kMaxParts = 512;
inline constexpr int64_t kMinTermsPerThread = 16;
/// A buffer of up to this many elements is private to its thread.
inline constexpr int64_t kMaxPrivateElements = 256;
/// One of up to this many, such as a shape, may stay on the host.
inline constexpr int64_t kMaxHostElements = 64;
/// One thread does about this many steps in the time that a launch takes.
inline constexpr double kStepsPerLaunch = 256;

} // namespace mlir::vmap::codegen::cost

#endif // VMAP_LIB_CODEGEN_TARGET_COSTMODEL_H
