//===- Householder.cpp - QR by reflectors ---------------------------------===//

#include "CPU/LinearAlgebra/Householder.h"

#include "CPU/LinearAlgebra/Batch.h"

using namespace vmap::runtime;

/// Factors `panel` one column at a time. `weights` has room for one of its
/// rows.
template <typename N>
static void factorPanel(const Matrix<N> &panel, const Matrix<N> &taus,
                        const Matrix<N> &weights) {
  for (int64_t k = 0; k < panel.columns; ++k) {
    Matrix<N> v = panel.from(k, k).left(1), rest = panel.from(k, k + 1);
    auto [tau, head] = buildReflector(v);
    Matrix<N> w = weights.top(rest.columns);
    setProduct(w, rest.adjoint(), v);
    scale(w, tau);
    addProduct(rest, -1, v, w.adjoint());
    v.set(0, 0, head);
    taus.set(k, 0, tau);
  }
}

namespace {
template <typename N>
struct Qr {
  static void run(const Problem &problem, Workspace &work) {
    Matrix<N> a = work.allocateCopy(problem.get<N>(0)),
              taus = problem.get<N>(2);
    Matrix<N> weights = work.allocate<N>(kReflectorBlock, 1);
    for (int64_t k = 0; k < taus.rows; k += kReflectorBlock) {
      int64_t count = std::min(kReflectorBlock, taus.rows - k);
      Matrix<N> panel = a.from(k, k).left(count);
      factorPanel(panel, taus.from(k, 0), weights);
      if (k + count < a.columns)
        applyReflectorBlock(panel, taus.from(k, 0), a.from(k, k + count),
                            /*isAdjoint=*/true);
    }
    copy(problem.get<N>(1), a);
  }
};

template <typename N>
struct Product {
  static void run(const Problem &problem, Workspace &work) {
    Matrix<N> packed = problem.get<N>(0);
    Matrix<N> q = work.allocateIdentity<N>(packed.rows, packed.columns);
    applyReflectors(packed, problem.get<N>(1), q, /*isIdentity=*/true);
    copy(problem.get<N>(2), q);
  }
};
} // namespace

void vmapHouseholderQr(const VmapKernelCall *call) {
  forEachProblem<Qr>(*call);
}

void vmapHouseholderProduct(const VmapKernelCall *call) {
  forEachProblem<Product>(*call);
}
