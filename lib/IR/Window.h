//===- Window.h - How a window slides over an image -------------*- C++ -*-===//

#ifndef VMAP_LIB_IR_WINDOW_H
#define VMAP_LIB_IR_WINDOW_H

#include "VmapDialect/IR/ShapeInference.h"

namespace mlir::vmap {

/// The order of an image's axes: samples, and then channels and spatial axes
/// either way round. A weight has filters in place of the samples.
struct ImageLayout {
  int64_t numSpatial;
  bool channelsLast = false;

  int64_t getRank() const { return numSpatial + 2; }
  int64_t getChannelAxis() const { return channelsLast ? numSpatial + 1 : 1; }
  int64_t getFirstSpatialAxis() const { return channelsLast ? 1 : 2; }

  /// These pick from one entry for each axis. Batch axes may come first.
  template <typename Range>
  auto getChannel(const Range &image) const {
    return ArrayRef(image).take_back(getRank())[getChannelAxis()];
  }
  template <typename Range>
  auto getSpatial(const Range &image) const {
    return llvm::to_vector<4>(
        ArrayRef(image).drop_back(channelsLast).take_back(numSpatial));
  }

  /// Puts entries in the order of the axes.
  template <typename T>
  SmallVector<T, 4> arrange(ArrayRef<T> samples, ArrayRef<T> channels,
                            ArrayRef<T> spatial) const {
    SmallVector<T, 4> image(samples);
    llvm::append_range(image, channelsLast ? spatial : channels);
    llvm::append_range(image, channelsLast ? channels : spatial);
    return image;
  }
};

/// The attributes of Window.td, with their defaults filled in.
struct Window : ImageLayout {
  explicit Window(int64_t numSpatial)
      : ImageLayout{numSpatial}, strides(numSpatial, 1),
        dilations(numSpatial, 1), padding(2 * numSpatial, 0) {}

  /// Reads an op or its adaptor.
  template <typename OpT>
  Window(OpT op, int64_t numSpatial) : Window(numSpatial) {
    channelsLast = op.getDataFormat() == "NHWC";
    padMode = op.getPadMode();
    strides = llvm::to_vector(op.getStrides().value_or(strides));
    dilations = llvm::to_vector(op.getDilations().value_or(dilations));
    padding = llvm::to_vector(op.getPadding().value_or(padding));
  }

  /// Reads a pooling op or its adaptor.
  template <typename OpT>
  static Window getPooling(OpT op) {
    Window window(op, op.getKernel().size());
    window.ceilMode = op.getCeilMode();
    return window;
  }

  int64_t getPaddingBefore(int64_t axis) const { return padding[2 * axis]; }
  int64_t getPaddingAfter(int64_t axis) const { return padding[2 * axis + 1]; }

  /// Returns the distance that a dilated kernel covers.
  Extent getSpan(int64_t axis, Extent kernel) const {
    return (kernel - 1) * dilations[axis] + 1;
  }

  /// Checks the attributes. The other members may be used only if they hold.
  LogicalResult verify(ShapeInference &infer) const;

  /// Returns how many positions a window of `kernel` takes along `extent`.
  Extent countPositions(int64_t axis, Extent extent, Extent kernel) const;

  /// Checks the attributes and that the window fits, and counts its positions
  /// along each of the `spatial` extents.
  FailureOr<Shape> inferPositions(ShapeInference &infer,
                                  ArrayRef<Extent> spatial,
                                  ArrayRef<Extent> kernel) const;

  SmallVector<int64_t> strides, dilations, padding;
  StringRef padMode = "valid";
  /// Needs a static kernel.
  bool ceilMode = false;
};

/// Requires that the attribute `name` has `perAxis` entries for each of
/// `numSpatial` axes.
LogicalResult requireSpatialEntries(ShapeInference &infer, size_t numEntries,
                                    int64_t numSpatial, StringRef name,
                                    int64_t perAxis = 1);

/// Requires that none of the `spatial` extents of the operand `name` is 0.
LogicalResult requireNonEmpty(ShapeInference &infer, ArrayRef<Extent> spatial,
                              StringRef name = "the input");

Shape getConstantShape(ShapeInference &infer, ArrayRef<int64_t> extents);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_WINDOW_H
