#include "core/numerics/gauss_rule.hpp"

#include <cmath>
#include <map>

namespace emden {
namespace {

// Polynomials orthonormal under d^p obey b[k+1] q[k+1] = (d - a[k]) q[k] - b[k] q[k-1].
struct Recurrence {
  Recurrence(int count, double p) : first(std::sqrt(p + 1)) {
    for (int k = 0; k <= count; ++k) {
      const double s = 2 * k + p;
      a.push_back(k == 0 ? (p + 1) / (p + 2) : 0.5 + p * p / (2 * s * (s + 2)));
      b.push_back(k == 0 ? 0 : k * (k + p) / (s * std::sqrt((s + 1) * (s - 1))));
    }
  }

  struct Value {
    double last, slope, squares;
  };
  [[nodiscard]] Value at(double d) const {
    Value value{first, 0, 0};
    Value before{0, 0, 0};
    for (std::size_t k = 0; k + 1 < a.size(); ++k) {
      const Value next{((d - a[k]) * value.last - b[k] * before.last) / b[k + 1],
                       ((d - a[k]) * value.slope + value.last - b[k] * before.slope) / b[k + 1],
                       value.squares + value.last * value.last};
      before = value;
      value = next;
    }
    return value;
  }

  double first;
  std::vector<double> a, b;
};

GaussRule make_rule(int count, double power) {
  const Recurrence recurrence(count, power);
  GaussRule rule;
  for (int i = 0; i < count; ++i) {
    // From the left of all the roots not yet divided out, Newton's method rises to the least.
    double d = i == 0 ? 0 : rule.nodes.back() + 0.01 / (count * count);
    for (double step = 1; std::abs(step) > 1e-10 * d;) {
      const auto value = recurrence.at(d);
      double found = 0;
      for (const double node : rule.nodes) found += 1 / (d - node);
      step = value.last / (value.slope - found * value.last);
      d -= step;
    }
    rule.nodes.push_back(d);
    rule.weights.push_back(1 / (recurrence.at(d).squares * std::pow(d, power)));
  }
  return rule;
}

}  // namespace

const GaussRule& gauss_rule(int count, double power) {
  thread_local std::map<std::pair<int, double>, GaussRule> rules;
  const auto [entry, is_new] = rules.try_emplace({count, power});
  if (is_new) entry->second = make_rule(count, power);
  return entry->second;
}

}  // namespace emden
