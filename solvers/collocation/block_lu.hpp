#pragma once

#include <vector>

#include "core/numerics/ridge.hpp"
#include "solvers/collocation/work_budget.hpp"

namespace emden {

/// A square matrix whose columns come in equal blocks, one for each piece of a mesh, and whose
/// rows each touch a few blocks. It is factored with row pivoting, one block at a time from the
/// right, so that time grows with the pieces and not with their cube. That holds for periodic
/// conditions too, and memory terms, which look left, cause no fill.
class BlockLu {
 public:
  /// Starts a matrix of zeros.
  void reset(int blocks, int width);
  /// A row's entries in a block. Valid until the next call.
  Eigen::Map<Eigen::VectorXd> entries(int row, int block);

  /// For each row, the sum of |entry * x|.
  [[nodiscard]] Eigen::VectorXd absolute_product(const Eigen::VectorXd& x) const;
  /// Rows are balanced as if each column were times its `column_sizes`. Entries that are not
  /// finite count as 0. Returns false if the matrix is singular.
  bool factor(const Eigen::VectorXd& column_sizes, WorkBudget& budget);
  [[nodiscard]] Eigen::VectorXd solve(const Eigen::VectorXd& right_side) const;
  /// The multiplications in one `solve`.
  [[nodiscard]] double size() const { return size_; }

 private:
  struct Link {
    int block;
    int next;
  };
  // The rows that touch a block when its turn comes: those left over, then those that are new.
  struct Front {
    std::vector<int> rows;
    std::vector<int> blocks;  // falling; the first is the one eliminated
    std::vector<Eigen::Index> pivots;
    RowMatrix matrix;       // in the end, only its pivot rows
    RowMatrix multipliers;  // of the rows left over
  };

  [[nodiscard]] auto stored(int link) const {
    return Eigen::Map<const Eigen::VectorXd>(&values_[static_cast<std::size_t>(link) * width_],
                                             width_);
  }
  void assemble(int block);
  bool eliminate(Front& front, WorkBudget& budget) const;

  int width_ = 0;
  std::vector<int> first_link_;
  std::vector<Link> links_;
  std::vector<double> values_;
  Eigen::VectorXd row_scales_;
  std::vector<Front> fronts_;
  double size_ = 0;
};

}  // namespace emden
