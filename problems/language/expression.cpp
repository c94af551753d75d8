#include "problems/language/expression.hpp"

#include <fmt/format.h>

#include "problems/language/graph.hpp"

namespace emden {

int checked_order(double order, const Locate& locate, std::size_t offset) {
  if (order > max_order)
    throw InputError(locate(offset), fmt::format("the order is above the limit of {}", max_order));
  return static_cast<int>(order);
}

}  // namespace emden
