#include "problems/system/domain_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace emden {

bool check_locations(const Axis& axis, const Locations& locations,
                     const std::function<Position()>& where) {
  const auto& [points, what, in_equation, has_history, may_extrapolate] = locations;
  const std::string domain = fmt::format("the domain [{}, {}]", axis.left, axis.right);
  if (std::count_if(points.begin(), points.end(), [](double x) { return std::isnan(x); }) * 8 >
      std::ssize(points))
    throw InputError(where(), fmt::format("{} has no value on part of {}", what, domain));
  double least = axis.left;
  double most = axis.right;
  for (const double x : points) {
    least = std::fmin(least, x);
    most = std::fmax(most, x);
  }
  const bool above = most > axis.right + axis.slack();
  if (!above && (has_history || least >= axis.left - axis.slack())) return false;
  if (may_extrapolate) return true;
  std::string remedy = "Keep it inside the domain, or widen 'domain'.";
  if (in_equation) {
    remedy = above ? "Keep it inside the domain."
                   : "Give the solution left of the domain, as in 'history: 1', or keep it inside.";
    remedy +=
        " To train on the network's own values out there, as some papers do, write 'extrapolate: "
        "true'.";
  }

  throw InputError(
      where(),
      fmt::format("{} reaches {} = {}, outside {}{}", what, axis.variable, above ? most : least,
                  domain, above || !in_equation ? "" : ", and there is no history"),
      remedy);
}

}  // namespace emden
