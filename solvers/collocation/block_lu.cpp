#include "solvers/collocation/block_lu.hpp"

#include <algorithm>
#include <cmath>

#include "core/numerics/dense_kernels.hpp"

namespace emden {

void BlockLu::reset(int blocks, int width) {
  width_ = width;
  first_link_.assign(static_cast<std::size_t>(blocks) * width, -1);
  links_.clear();
  values_.clear();
  fronts_.resize(blocks);
}

Eigen::Map<Eigen::VectorXd> BlockLu::entries(int row, int block) {
  int link = first_link_[row];
  while (link >= 0 && links_[link].block != block) link = links_[link].next;
  if (link < 0) {
    link = static_cast<int>(links_.size());
    links_.push_back({block, first_link_[row]});
    first_link_[row] = link;
    WorkBudget::reserve(static_cast<double>(values_.size()));
    values_.resize(values_.size() + width_);
  }
  return {&values_[static_cast<std::size_t>(link) * width_], width_};
}

Eigen::VectorXd BlockLu::absolute_product(const Eigen::VectorXd& x) const {
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(x.size());
  for (int row = 0; row < sums.size(); ++row) {
    for (int link = first_link_[row]; link >= 0; link = links_[link].next)
      sums[row] += stored(link)
                       .cwiseProduct(x.segment(links_[link].block * width_, width_))
                       .cwiseAbs()
                       .sum();
  }
  return sums;
}

void BlockLu::assemble(int block) {
  Front& front = fronts_[block];
  Front* const last = block + 1 < std::ssize(fronts_) ? &fronts_[block + 1] : nullptr;
  const Eigen::Index left_over = last != nullptr ? last->matrix.rows() - width_ : 0;
  front.blocks = {block};
  if (left_over > 0)
    front.blocks.insert(front.blocks.end(), last->blocks.begin() + 1, last->blocks.end());
  for (const int row : front.rows)
    for (int link = first_link_[row]; link >= 0; link = links_[link].next)
      front.blocks.push_back(links_[link].block);
  std::ranges::sort(front.blocks, std::greater());
  front.blocks.erase(std::unique(front.blocks.begin(), front.blocks.end()), front.blocks.end());
  const auto column = [&](int of) {
    return (std::ranges::lower_bound(front.blocks, of, std::greater()) - front.blocks.begin()) *
           width_;
  };

  const Eigen::Index height = left_over + std::ssize(front.rows);
  size_ += static_cast<double>((height + (std::ssize(front.blocks) - 1) * width_) * width_);
  WorkBudget::reserve(
      std::max(size_, static_cast<double>(height * std::ssize(front.blocks) * width_)));
  front.matrix.setZero(height, std::ssize(front.blocks) * width_);
  for (int k = 1; left_over > 0 && k < std::ssize(last->blocks); ++k)
    front.matrix.block(0, column(last->blocks[k]), left_over, width_) =
        last->matrix.block(width_, k * width_, left_over, width_);
  if (left_over > 0) {
    last->multipliers = last->matrix.bottomLeftCorner(left_over, width_);
    last->matrix.conservativeResize(width_, Eigen::NoChange);
  }
  Eigen::Index at = left_over;
  for (const int row : front.rows) {
    for (int link = first_link_[row]; link >= 0; link = links_[link].next)
      front.matrix.row(at).segment(column(links_[link].block), width_) =
          row_scales_[row] * stored(link);
    ++at;
  }
}

bool BlockLu::eliminate(Front& front, WorkBudget& budget) const {
  RowMatrix& matrix = front.matrix;
  if (matrix.rows() < width_) return false;
  front.pivots.resize(width_);
  for (Eigen::Index k = 0; k < width_; ++k) {
    Eigen::Index pivot = 0;
    if (!(matrix.col(k).tail(matrix.rows() - k).cwiseAbs().maxCoeff(&pivot) > 0)) return false;
    front.pivots[k] = k + pivot;
    if (pivot != 0) matrix.row(k).swap(matrix.row(k + pivot));
    const std::size_t rows =
        eliminate_below(&matrix(k, k), matrix.cols() - k, matrix.rows() - k - 1, matrix.cols());
    budget.spend(static_cast<double>(rows * (matrix.cols() - k + 20)) / 2);
  }
  return true;
}

bool BlockLu::factor(const Eigen::VectorXd& column_sizes, WorkBudget& budget) {
  for (double& value : values_) value = std::isfinite(value) ? value : 0;
  row_scales_ = absolute_product(column_sizes).cwiseInverse();
  if (!row_scales_.allFinite()) return false;
  for (Front& front : fronts_) front.rows.clear();
  for (int row = 0; row < row_scales_.size(); ++row) {
    int highest = 0;
    for (int link = first_link_[row]; link >= 0; link = links_[link].next)
      highest = std::max(highest, links_[link].block);
    fronts_[highest].rows.push_back(row);
  }
  size_ = 0;
  for (int block = static_cast<int>(fronts_.size()) - 1; block >= 0; --block) {
    assemble(block);
    budget.spend(static_cast<double>(fronts_[block].matrix.size()) * 10);
    if (!eliminate(fronts_[block], budget)) return false;
  }
  return true;
}

Eigen::VectorXd BlockLu::solve(const Eigen::VectorXd& right_side) const {
  Eigen::VectorXd x(right_side.size());
  std::vector<double> part;
  for (int block = static_cast<int>(fronts_.size()) - 1; block >= 0; --block) {
    const Front& front = fronts_[block];
    for (const int row : front.rows) part.push_back(row_scales_[row] * right_side[row]);
    Eigen::Map<Eigen::VectorXd> values(part.data(), std::ssize(part));
    for (int k = 0; k < width_; ++k) std::swap(values[k], values[front.pivots[k]]);
    for (int i = 1; i < width_; ++i) values[i] -= front.matrix.row(i).head(i).dot(values.head(i));
    for (int i = width_; i < values.size(); ++i)
      values[i] -= front.multipliers.row(i - width_).dot(values.head(width_));
    x.segment(block * width_, width_) = values.head(width_);
    part.erase(part.begin(), part.begin() + width_);
  }
  for (int block = 0; block < std::ssize(fronts_); ++block) {
    const Front& front = fronts_[block];
    auto own = x.segment(block * width_, width_);
    for (int i = width_ - 1; i >= 0; --i) {
      const auto row = front.matrix.row(i);
      double sum = own[i] - row.segment(i + 1, width_ - 1 - i).dot(own.tail(width_ - 1 - i));
      for (int k = 1; k < std::ssize(front.blocks); ++k)
        sum -= row.segment(k * width_, width_).dot(x.segment(front.blocks[k] * width_, width_));
      own[i] = sum / row[i];
    }
  }
  return x;
}

}  // namespace emden
