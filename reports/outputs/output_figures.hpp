#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "reports/outputs/experiment.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// Curves to draw over an experiment's errors.
using Overlay = std::function<std::vector<Curve>(const Experiment&)>;

/// Every kind of figure that the papers have. Each experiment needs a run, and file names begin
/// with `stem`.
void add_output_figures(Page& page, const std::string& stem, std::span<const Experiment> ours,
                        std::span<const Index> indices, const Overlay& overlay);

}  // namespace emden
