#include "reports/comparison/problem_pages.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "problems/files/problem.hpp"
#include "problems/system/system.hpp"
#include "reports/comparison/caveats.hpp"
#include "reports/comparison/field_figure.hpp"
#include "reports/comparison/parting.hpp"
#include "reports/comparison/solver_figures.hpp"
#include "reports/comparison/solver_list.hpp"
#include "reports/comparison/tables.hpp"
#include "reports/render/latex.hpp"
#include "reports/render/numbers.hpp"

namespace emden {
namespace {

// Past these, a report grows too large to browse. The CSV files always hold everything.
constexpr std::size_t max_pages = 100;
constexpr std::size_t max_rows_shown = 4000;
constexpr std::size_t max_point_tables = 100;
constexpr std::size_t max_solvers_listed_in_pairs = 5;
constexpr std::size_t max_solvers_in_matrix = 20;

std::vector<std::string> statement(const StudyProblem& stored) {
  std::vector<std::string> items;
  const auto add = [&](std::string_view name, const std::vector<std::string>& parts) {
    if (!parts.empty())
      items.push_back(markdown_text(fmt::format("{}: {}", name, fmt::join(parts, "; "))));
  };
  add(stored.equations.size() == 1 ? "Equation" : "Equations", stored.equations);
  add("Conditions", stored.conditions);
  try {
    const Problem problem = parse_stored_problem(stored.text, stored.name, stored.parameters);
    std::vector<std::string> ranges;
    const auto end = [&](std::size_t side, double value) {
      return problem.free_ends.at(side).empty() ? fmt::format("{:.10g}", value)
                                                : problem.free_ends.at(side);
    };
    ranges.push_back(
        fmt::format("{} ≤ {} ≤ {}", end(0, problem.left), problem.variable, end(1, problem.right)));
    if (const auto& time = problem.time)
      ranges.push_back(
          fmt::format("{:.10g} ≤ {} ≤ {:.10g}", time->left, time->variable, time->right));
    if (!problem.widest_axis().is_bounded())
      ranges.push_back(fmt::format("below, {} is the share of the way along it", problem.variable));
    add("Domain", ranges);
    std::vector<std::string> parameters;
    for (const auto& [name, value] : problem.parameters)
      parameters.push_back(fmt::format("{} = {:.10g}", name, value));
    add("Parameters", parameters);
    std::vector<std::string> free;
    for (const auto& [name, value] : problem.free)
      free.push_back(fmt::format("{}, from {:.10g}", name, value));
    add("Free constants", free);
    if (const std::size_t count = problem.system->statement->data.size(); count > 0)
      add("Data", {counted(count, "value")});
  } catch (const InputError&) {
    // The runs can be reported even if the file uses something that only a later release reads.
    items.emplace_back("This release cannot read the problem's file; study.json holds it.");
  }
  return items;
}

std::string divisors(const Reference& reference) {
  if (reference.scales.empty())
    return fmt::format("{:.4g}, the solution's largest magnitude", reference.scale);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < reference.scales.size(); ++i)
    parts.push_back(fmt::format("{:.4g} for {}", reference.scales[i], reference.table[i].unknown));
  return markdown_text(fmt::format("each unknown's own size ({})", fmt::join(parts, ", ")));
}

std::string yardstick(const Reference& reference) {
  if (reference.kind != "chebyshev")
    return reference.kind == "exact" ? "the exact solution" : "the file's reference values";
  return fmt::format(
      "a verified Chebyshev solution. Its own estimated relative error is {}, and smaller errors "
      "are raised to that",
      scientific(reference.error / reference.scale, 2).text);
}

// Writes one problem's page, if it has one, and adds its rows to the CSV files of all problems.
class ProblemWriter {
 public:
  using Exports = std::map<std::string, std::string>;

  ProblemWriter(Page* page, Exports& exports, const ComparisonData& comparison,
                const Ranking& ranking, std::size_t problem)
      : page_(page),
        exports_(exports),
        comparison_(comparison),
        ranking_(ranking),
        problem_(problem),
        rivals_(comparison.run_sets[problem]),
        stem_(file_stem(problem + 1, comparison.problem_label(problem))) {}

  void write(bool with_points) {
    if (page_ != nullptr) add_introduction();
    add_table("errors", "Errors",
              "The relative errors returned:", error_table(comparison_, rivals_));
    add_boxes(Measure::error);
    if (const ProblemTable table = l2_table(comparison_, rivals_); !table.plain.rows.empty()) {
      add_table("l2-errors", "L2 errors", "The relative L2 errors returned:", table);
      if (const auto drawn = page_ != nullptr ? field_figure(comparison_, problem_) : std::nullopt)
        page_->figure("field-" + stem_, drawn->caption, drawn->figure);
    }
    add_table("losses", "Losses", "The losses returned:", loss_table(comparison_, rivals_));
    add_boxes(Measure::loss);
    add_table(
        "success", "Success",
        fmt::format("Success and expected running time for an error of {}, with 95% intervals:",
                    scientific(comparison_.target, 2).text),
        success_table(comparison_, rivals_));
    add_table("complexity", "Complexity",
              "What a run spent:", complexity_table(comparison_, rivals_));
    add_pairwise_tests();
    for (const RunSet& run_set : rivals_) add_points(run_set, with_points && page_ != nullptr);
  }

 private:
  void add_introduction() {
    const StudyProblem& problem = comparison_.results.study.problems[problem_];
    for (const std::string& line : problem_caveats(comparison_, problem_))
      page_->say("> {}", markdown_text(line));
    if (!problem.title.empty()) page_->say("Title: {}", markdown_text(problem.title));
    page_->list(statement(problem));
    page_->say("Errors are divided by {}, and are measured against {}.",
               divisors(problem.reference), yardstick(problem.reference));
    if (problem.best_known) {
      page_->say(
          "The best-known loss is {}, with an error of {}, for {} of {} on {}, {}.",
          scientific(problem.best_known->loss).text, scientific(problem.best_known->error, 2).text,
          problem.network.layers > 0
              ? to_string(Layers{problem.network.neurons, problem.network.layers}) + " neurons"
              : counted(problem.network.neurons, "neuron"),
          markdown_text(problem.network.activation),
          counted(problem.network.points, to_string(problem.network.sampling) + " point"),
          problem.network.scaling ? "scaled" : "unscaled");
    }
    page_->table(model_table(comparison_, rivals_));
    page_->heading(2, "Convergence");
    page_->figure("convergence-" + stem_, "The median error and loss, and their quartiles",
                  convergence_figure(comparison_, ranking_, problem_));
  }

  void add_boxes(Measure measure) {
    if (page_ == nullptr) return;
    page_->figure(plural_of(measure) + "-" + stem_, "Box plots of the " + plural_of(measure),
                  box_figure(comparison_, ranking_, problem_, measure));
  }

  // Appends to a CSV file of all problems, with `keys` before each row.
  void collect(const std::string& name, const Row& key_names, const Row& keys, const Table& table) {
    const auto line = [](Row row, const auto& rest) {
      row.insert(row.end(), rest.begin(), rest.end());
      return to_csv_line(row);
    };
    std::string& text = exports_[name];
    if (text.empty()) text = line(key_names, table.header);
    for (const Row& row : table.rows) text += line(keys, row);
  }

  void add_table(const std::string& name, std::string_view heading, const std::string& caption,
                 const ProblemTable& table) {
    collect(name, {"Problem"}, {comparison_.problem_label(problem_)}, table.plain);
    if (page_ == nullptr || table.shown.rows.empty()) return;
    page_->heading(2, heading);
    page_->say("{}", caption);
    page_->table(table.shown);
    page_->export_file(fmt::format("tables/{}-{}.tex", name, stem_), to_latex(table.shown));
  }

  void add_pairwise_tests() {
    const std::vector<PairwiseTest>& pairwise = ranking_.pairwise[problem_];
    ProblemTable table{{}, naming_measure(comparison_, pairwise_table(comparison_, pairwise))};
    const std::string measure = name_of(comparison_.measure);
    std::string caption =
        fmt::format("A12 is the chance that the first solver has the lower {}.", measure);
    if (rivals_.size() <= max_solvers_listed_in_pairs) {
      table.shown = pairwise_table(comparison_, pairwise);
    } else if (rivals_.size() <= max_solvers_in_matrix) {
      table.shown = pairwise_matrix(comparison_, rivals_, pairwise);
      caption = fmt::format(
          "A cell is A12, the chance that the row's solver has a lower {} than the column's. It is "
          "bold if the difference is significant.",
          measure);
    } else {
      // The first solver's tests come first.
      table.shown = pairwise_table(comparison_,
                                   {pairwise.begin(), pairwise.begin() + std::ssize(rivals_) - 1});
      caption += " These are the tests against the solver with the least median; " +
                 page_link("tables/pairwise.csv") + " has all.";
    }
    add_table("pairwise", "Pairwise tests", caption, table);
  }

  [[nodiscard]] std::string page_link(const std::string& path) const {
    return page_ != nullptr ? page_->link(path, path) : path;
  }

  void add_points(const RunSet& run_set, bool shown) {
    const Table table = point_table(comparison_, run_set);
    const std::string& solver = comparison_.solver_label(run_set.solver);
    collect("errors-by-point", {"Problem", "Solver"}, {comparison_.problem_label(problem_), solver},
            table);
    if (!shown || table.rows.empty()) return;
    page_->folded(fmt::format("Absolute errors of {} at each point{}", solver,
                              run_set.l2_errors ? ", at the last time" : ""),
                  table);
    page_->export_file(fmt::format("tables/errors-by-point-{}-{}.tex", stem_,
                                   file_stem(run_set.solver + 1, solver)),
                       to_latex(table));
  }

  Page* page_;
  Exports& exports_;
  const ComparisonData& comparison_;
  const Ranking& ranking_;
  std::size_t problem_;
  const std::vector<RunSet>& rivals_;
  std::string stem_;
};

Row overview_row(const ComparisonData& comparison, const Ranking& ranking, std::size_t problem) {
  const std::vector<RunSet>& rivals = comparison.run_sets[problem];
  const RunSet& best = rivals.front();
  const double least = best.sample(comparison.measure).median();
  const auto level = std::ranges::count_if(rivals, [&](const RunSet& run_set) {
    return run_set.sample(comparison.measure).median() == least;
  });
  std::string leader = comparison.solver_label(best.solver);
  if (level > 1) leader += fmt::format(" and {} more", level - 1);
  double successes = 0;
  double runs = 0;
  for (const RunSet& run_set : rivals) {
    successes += static_cast<double>(run_set.successes(comparison.target));
    runs += static_cast<double>(run_set.trials.size());
  }
  const std::optional<Baseline>& baseline = ranking.baselines[problem];
  std::vector<std::string> notes;
  if (find_new_record(rivals)) notes.emplace_back("best-known loss beaten");
  if (find_parting(comparison, problem)) notes.emplace_back("loss and error parted");
  return {comparison.problem_label(problem),
          least < no_answer ? leader : "–",
          scientific(best.errors.median(), 2),
          scientific(best.has_loss() ? best.losses.median() : std::nan(""), 2),
          percent(successes / runs),
          scientific(baseline ? baseline->loss : std::nan(""), 2),
          baseline ? (baseline->best_known ? "best known" : "this study") : "–",
          fmt::to_string(fmt::join(notes, "; "))};
}

}  // namespace

void add_problem_pages(Page& page, const ComparisonData& comparison, const Ranking& ranking) {
  std::size_t run_sets = 0;
  for (const std::vector<RunSet>& rivals : comparison.run_sets) run_sets += rivals.size();
  if (run_sets == 0) return;
  Table full{{"Problem", "Solver of least median " + name_of(comparison.measure),
              "Its median error", "Its median loss", "Success of all runs", "Baseline loss", "From",
              "Note"}};
  Table shown = full;
  ProblemWriter::Exports exports;
  std::size_t rows = 0;
  for (std::size_t problem = 0; problem < comparison.run_sets.size(); ++problem) {
    if (comparison.run_sets[problem].empty()) continue;
    const std::string& label = comparison.problem_label(problem);
    full.rows.push_back(overview_row(comparison, ranking, problem));
    Page* own = nullptr;
    if (shown.rows.size() < max_pages && rows < max_rows_shown) {
      own = &page.subpage("problem-" + file_stem(problem + 1, label), "Problem " + label);
      shown.rows.emplace_back(full.rows.back()).front().link = own->path();
      rows += comparison.run_sets[problem].size();
    }
    ProblemWriter(own, exports, comparison, ranking, problem).write(run_sets <= max_point_tables);
  }
  for (const auto& [name, text] : exports) page.export_file("tables/" + name + ".csv", text);
  page.heading(2, "Problems");
  page.say(
      "Each problem's page has its convergence, statistics and tests. The solver with the "
      "least median need not be significantly better than the next.");
  page.table(shown);
  page.export_table("problems", shown, full);
  if (const std::size_t more = full.rows.size() - shown.rows.size(); more > 0)
    page.say("The tables of {} are in the CSV files only.", counted(more, "further problem"));
  page.say("{}", parting_rule(comparison));
}

}  // namespace emden
