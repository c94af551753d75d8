#include "suite/store/encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "core/digest.hpp"
#include "solvers/solver_settings.hpp"

namespace emden {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void expect(bool holds, const char* cause) {
  if (!holds) throw Malformed(cause);
}

// Copying or printing a JSON value recurses, so its depth is bounded before it is built.
void check_depth(std::string_view text) {
  constexpr int max_depth = 32;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;
    if (!quoted && (c == '[' || c == '{')) expect(++depth <= max_depth, "it nests too deeply");
    if (!quoted && (c == ']' || c == '}')) --depth;
  }
}

template <class Integer>
Integer whole(const Json& json, std::int64_t least = 0,
              std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
  expect(json.is_number_integer() && json.get<std::int64_t>() >= least &&
             json.get<std::int64_t>() <= most,
         "a whole number is out of range");
  return json.get<Integer>();
}

// Parses `text`, checks its format, and turns the JSON library's errors into ours.
template <class Read>
auto decode(std::string_view text, const Read& read, int newest = stored_format) {
  check_depth(text);
  try {
    const Json json = Json::parse(text);
    if (const auto format = whole<std::int64_t>(json.at("format"), 1); format > newest) {
      throw NewerFormat(
          fmt::format("this has format {}, and this emden reads formats up to {}", format, newest));
    }
    return read(json);
  } catch (const Json::parse_error& error) {
    const auto line = std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1;
    throw Malformed("it is not valid JSON", static_cast<int>(line));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Malformed(std::string(cause.substr(cause.find("] ") + 2)));
  }
}

// JSON has no infinity or NaN. Both are written as null.
double number(const Json& json) { return json.is_null() ? no_answer : json.get<double>(); }

std::vector<double> numbers(const Json& json) {
  const auto& items = json.get_ref<const Json::array_t&>();
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), number);
  return values;
}

// The errors that only some problems' runs have.
struct OptionalError {
  const char* name;
  std::optional<double> RunRecord::*of_run;
  std::optional<double> ScoredCheckpoint::*of_checkpoint;
};
constexpr std::array optional_errors{
    OptionalError{"relative_error", &RunRecord::relative_error, &ScoredCheckpoint::relative_error},
    OptionalError{"l2_error", &RunRecord::l2_error, &ScoredCheckpoint::l2_error}};

Json deterministic_part(const RunRecord& record) {
  Json json;
  json["format"] = stored_format;
  json["problem"] = record.problem;
  json["solver"] = record.solver;
  json["run"] = record.run;
  json["spec"] = record.spec;
  json["seed"] = record.seed;
  json["loss"] = record.loss;
  json["max_error"] = record.max_error;
  if (record.relative_error) json["relative_error"] = *record.relative_error;
  if (record.l2_error) json["l2_error"] = *record.l2_error;
  json["evaluations"] = record.evaluations;
  json["iterations"] = record.iterations;
  json["stop"] = record.stop;
  if (record.failed()) json["failure"] = record.failure;
  if (record.solved) json["solved"] = *record.solved;
  Json stages = Json::array();
  for (const StageRecord& stage : record.stages) {
    stages.push_back({{"name", stage.name},
                      {"evaluations", stage.evaluations},
                      {"iterations", stage.iterations},
                      {"loss", stage.loss},
                      {"stop", stage.stop}});
  }
  json["stages"] = std::move(stages);
  json["weights"] = record.weights;
  if (!record.solution.empty()) json["solution"] = Json::parse(record.solution);
  json["errors"] = record.errors;
  const auto column = [&](auto member) {
    Json values = Json::array();
    for (const ScoredCheckpoint& point : record.checkpoints) values.push_back(point.*member);
    return values;
  };
  Json& checkpoints = json["checkpoints"];
  checkpoints["evaluations"] = column(&ScoredCheckpoint::evaluations);
  checkpoints["loss"] = column(&ScoredCheckpoint::loss);
  checkpoints["max_error"] = column(&ScoredCheckpoint::max_error);
  for (const auto& [name, of_run, of_checkpoint] : optional_errors) {
    if (!(record.*of_run)) continue;
    Json& values = checkpoints[name] = Json::array();
    for (const ScoredCheckpoint& point : record.checkpoints)
      values.push_back((point.*of_checkpoint).value_or(no_answer));
  }
  return json;
}

RunKey read_key(const Json& json) {
  return {json.at("problem"), json.at("solver"), whole<int>(json.at("run"), 1, max_runs),
          json.at("spec")};
}

RunRecord read_record(const Json& json) {
  RunKey key = read_key(json);
  RunRecord record;
  record.problem = std::move(key.problem);
  record.solver = std::move(key.solver);
  record.run = key.run;
  record.spec = std::move(key.spec);
  record.seed = whole<std::uint64_t>(json.at("seed"));
  record.loss = number(json.at("loss"));
  record.max_error = number(json.at("max_error"));
  record.evaluations = whole<std::int64_t>(json.at("evaluations"));
  record.iterations = whole<std::int64_t>(json.at("iterations"));
  record.stop = json.at("stop");
  record.failure = json.value("failure", "");
  if (json.contains("solved")) record.solved = json.at("solved").get<bool>();
  for (const Json& stage : json.at("stages")) {
    record.stages.push_back({stage.at("name"), whole<std::int64_t>(stage.at("evaluations")),
                             whole<std::int64_t>(stage.at("iterations")), number(stage.at("loss")),
                             stage.at("stop")});
  }
  record.weights = numbers(json.at("weights"));
  if (json.contains("solution")) record.solution = dump(json.at("solution"));
  record.errors = numbers(json.at("errors"));

  const Json& timing = json.at("timing");
  record.timing = {timing.at("cpu_seconds"), timing.at("wall_seconds"),
                   numbers(timing.at("checkpoint_seconds")), timing.at("machine")};
  const Json& evaluations = json.at("checkpoints").at("evaluations");
  const auto losses = numbers(json.at("checkpoints").at("loss"));
  const auto errors = numbers(json.at("checkpoints").at("max_error"));
  const std::size_t count = evaluations.size();
  expect(losses.size() == count && errors.size() == count &&
             record.timing.checkpoint_seconds.size() == count,
         "the checkpoints' lists differ in length");
  record.checkpoints.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    record.checkpoints.push_back({whole<std::int64_t>(evaluations.at(i)), losses[i], errors[i]});
  }
  for (const auto& [name, of_run, of_checkpoint] : optional_errors) {
    if (!json.contains(name)) continue;
    record.*of_run = number(json.at(name));
    const auto values = numbers(json.at("checkpoints").at(name));
    expect(values.size() == count, "the checkpoints' lists differ in length");
    for (std::size_t i = 0; i < count; ++i) record.checkpoints[i].*of_checkpoint = values[i];
  }
  return record;
}

// The checksum covers the timing as well, so it stands there, as the line's last field.
std::string seal(std::string_view checksum) {
  return fmt::format(R"(,"checksum":"{}"}}}})", checksum);
}

bool is_sealed(std::string_view line) {
  static const std::size_t length = seal(digest("")).size();
  return line.size() > length && line.ends_with(seal(digest(line.substr(0, line.size() - length))));
}

// A checksum is taken after decoding, so the fields of later formats are written only where they
// are used.
Json to_json(const StudyProblem& problem) {
  Json table = Json::array();
  for (const TrueValues& one : problem.reference.table) {
    table.push_back({{"unknown", one.unknown}, {"x", one.x}, {"values", one.values}});
  }
  Json json{{"label", problem.label},
            {"name", problem.name},
            {"title", problem.title},
            {"text", problem.text},
            {"parameters", problem.parameters},
            {"fingerprint", problem.fingerprint},
            {"equations", problem.equations},
            {"conditions", problem.conditions},
            {"variable", problem.variable},
            {"activation", problem.network.activation},
            {"neurons", problem.network.neurons},
            {"points", problem.network.points},
            {"truth", problem.reference.kind},
            {"yardstick",
             problem.reference.solution.empty() ? Json() : Json::parse(problem.reference.solution)},
            {"truth_error", problem.reference.error},
            {"scale", problem.reference.scale},
            {"table", std::move(table)}};
  const Reference& reference = problem.reference;
  if (reference.scoring != first_scoring) json["scoring"] = reference.scoring;
  if (!reference.scales.empty()) json["scales"] = reference.scales;
  if (!reference.points.empty()) json["scored_points"] = reference.points;
  if (!reference.gaps.empty()) json["gaps"] = reference.gaps;
  const NetworkSetup& network = problem.network;
  if (network.scaling) json["scaling"] = true;
  if (network.sampling != Sampling::even) json["sampling"] = to_string(network.sampling);
  if (network.points_follow_width) json["points_follow_width"] = true;
  if (network.layers > 0) json["layers"] = network.layers;
  if (network.constraints != Constraints::soft)
    json["constraints"] = to_string(network.constraints);
  if (!network.units.empty())
    json["units"] = {{"sizes", network.units.sizes}, {"divisors", network.units.divisors}};
  if (problem.best_known)
    json["best_known"] = {{"loss", problem.best_known->loss}, {"error", problem.best_known->error}};
  return json;
}

void read_scoring(const Json& json, Reference& reference) {
  reference.scoring =
      whole<int>(json.value("scoring", Json(first_scoring)), first_scoring, newest_scoring);
  json.value("scales", Json::array()).get_to(reference.scales);
  json.value("scored_points", Json::array()).get_to(reference.points);
  json.value("gaps", Json::array()).get_to(reference.gaps);
  expect(reference.scales.empty() || reference.scales.size() == reference.table.size(),
         "the scales do not fit the table");
}

void read_network(const Json& json, StudyProblem& problem) {
  problem.network = {json.at("activation"),
                     json.at("neurons"),
                     json.at("points"),
                     json.value("scaling", false),
                     read_sampling(json.value("sampling", "even")),
                     json.value("points_follow_width", false)};
  problem.network.layers = whole<int>(json.value("layers", Json(0)), 0, max_layers);
  problem.network.constraints = read_constraints(json.value("constraints", "soft"));
  if (const auto units = json.find("units"); units != json.end()) {
    problem.network.units = {numbers(units->at("sizes")), numbers(units->at("divisors"))};
    // Free constants have sizes too.
    expect(problem.network.units.sizes.size() >= problem.equations.size() &&
               problem.network.units.divisors.size() ==
                   problem.equations.size() + problem.conditions.size(),
           "the units do not fit the problem");
  }
  if (const auto best = json.find("best_known"); best != json.end())
    problem.best_known = BestKnown{best->at("loss"), best->at("error")};
}

StudyProblem read_problem(const Json& json) {
  StudyProblem problem;
  json.at("label").get_to(problem.label);
  json.at("name").get_to(problem.name);
  json.at("title").get_to(problem.title);
  json.at("text").get_to(problem.text);
  json.at("parameters").get_to(problem.parameters);
  json.at("fingerprint").get_to(problem.fingerprint);
  json.at("equations").get_to(problem.equations);
  json.at("conditions").get_to(problem.conditions);
  json.at("variable").get_to(problem.variable);
  read_network(json, problem);

  json.at("truth").get_to(problem.reference.kind);
  if (!json.at("yardstick").is_null()) problem.reference.solution = dump(json.at("yardstick"));
  json.at("truth_error").get_to(problem.reference.error);
  json.at("scale").get_to(problem.reference.scale);
  for (const Json& one : json.at("table")) {
    problem.reference.table.push_back(
        {one.at("unknown"), numbers(one.at("x")), numbers(one.at("values"))});
    const TrueValues& added = problem.reference.table.back();
    expect(!added.x.empty() && added.x.size() == added.values.size(), "a table is incomplete");
  }
  expect(!problem.reference.table.empty(), "a problem has no table");
  read_scoring(json, problem.reference);
  return problem;
}

Json to_json(const StudySolver& solver) {
  Json json{{"label", solver.label},
            {"name", solver.name},
            {"definition", solver.definition},
            {"settings", solver.settings},
            {"budget", solver.budget ? Json(*solver.budget) : Json()},
            {"external", solver.external},
            {"own_stages", solver.own_stages}};
  if (!solver.revision.empty()) json["revision"] = solver.revision;
  return json;
}

StudySolver read_solver(const Json& json) {
  StudySolver solver;
  json.at("label").get_to(solver.label);
  json.at("name").get_to(solver.name);
  json.at("definition").get_to(solver.definition);
  json.at("settings").get_to(solver.settings);
  if (!json.at("budget").is_null()) solver.budget = whole<std::int64_t>(json.at("budget"), 1);
  json.at("external").get_to(solver.external);
  json.at("own_stages").get_to(solver.own_stages);
  solver.revision = json.value("revision", "");
  return solver;
}

Json to_json(const StoredPaper& paper) {
  Json methods = Json::array();
  for (const StoredPaper::Method& method : paper.methods)
    methods.push_back({{"solver", method.solver}, {"choice", method.choice}});
  return {{"name", paper.name},
          {"text", paper.text},
          {"files", paper.files},
          {"problems", paper.problems},
          {"methods", std::move(methods)}};
}

StoredPaper read_paper(const Json& json) {
  StoredPaper paper{json.at("name"), json.at("text"), json.at("files"), json.at("problems"), {}};
  for (const Json& method : json.at("methods"))
    paper.methods.push_back({method.at("solver"), method.at("choice")});
  expect(!paper.methods.empty() && !paper.problems.empty(), "a paper has no method or no problem");
  return paper;
}

int format_of(const Study& study) {
  const auto is_later_problem = [](const StudyProblem& problem) {
    const NetworkSetup& network = problem.network;
    return network.layers > 0 || network.constraints == Constraints::hard ||
           network.sampling >= Sampling::random;
  };
  const auto is_later_solver = [](const StudySolver& solver) {
    const SolverSettings settings = SolverSettings::stored(solver.settings);
    return settings.layers || settings.constraints || settings.sampling >= Sampling::random;
  };
  if (std::ranges::any_of(study.problems, is_later_problem) ||
      std::ranges::any_of(study.solvers, is_later_solver))
    return 5;
  const auto is_calibrated = [](const StudyProblem& problem) {
    return problem.best_known || problem.network != problem.network.as_in_papers();
  };
  if (std::ranges::any_of(study.problems, is_calibrated)) return 4;
  if (study.scoring() != first_scoring) return 3;
  const bool is_revised = std::ranges::any_of(
      study.solvers, [](const StudySolver& solver) { return !solver.revision.empty(); });
  return is_revised || !study.papers.empty() ? 2 : 1;
}

Json to_json(const Study& study) {
  Json json{{"format", format_of(study)},
            {"name", study.name},
            {"title", study.title},
            {"kind", study.kind},
            {"seed", study.seed}};
  // An ordered object copies all its values whenever it grows.
  json.get_ref<Json::object_t&>().reserve(16);
  for (const StudyProblem& problem : study.problems) json["problems"].push_back(to_json(problem));
  for (const StudySolver& solver : study.solvers) json["solvers"].push_back(to_json(solver));
  for (const Series& one : study.series) {
    json["series"].push_back(
        {{"problem", one.problem}, {"solver", one.solver}, {"runs", one.runs}});
  }
  for (const StoredPaper& paper : study.papers) json["papers"].push_back(to_json(paper));
  return json;
}

Study read_study(const Json& json) {
  Study study;
  json.at("name").get_to(study.name);
  json.at("title").get_to(study.title);
  json.at("kind").get_to(study.kind);
  study.seed = whole<std::uint64_t>(json.at("seed"));
  std::set<std::string> problems;
  std::set<std::string> solvers;
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (const Json& problem : json.at("problems")) {
    study.problems.push_back(read_problem(problem));
    expect(problems.insert(study.problems.back().label).second, "a problem stands twice");
    expect(study.problems.back().reference.scoring == study.scoring(),
           "its problems are not scored alike");
  }
  for (const Json& solver : json.at("solvers")) {
    study.solvers.push_back(read_solver(solver));
    expect(solvers.insert(study.solvers.back().label).second, "a solver stands twice");
  }
  for (const Json& one : json.at("series")) {
    const Series series{whole<std::size_t>(one.at("problem"), 0, std::ssize(problems) - 1),
                        whole<std::size_t>(one.at("solver"), 0, std::ssize(solvers) - 1),
                        whole<int>(one.at("runs"), 1, max_runs)};
    expect(pairs.emplace(series.problem, series.solver).second, "a series stands twice");
    study.series.push_back(series);
  }
  for (const Json& paper : json.value("papers", Json::array()))
    study.papers.push_back(read_paper(paper));
  expect(!pairs.empty() && study.run_count() <= max_study_runs, "it has no runs, or too many");
  return study;
}

}  // namespace

std::string encode_record(const RunRecord& record) {
  Json json = deterministic_part(record);
  Json& timing = json["timing"];
  timing["cpu_seconds"] = record.timing.cpu_seconds;
  timing["wall_seconds"] = record.timing.wall_seconds;
  timing["checkpoint_seconds"] = record.timing.checkpoint_seconds;
  timing["machine"] = record.timing.machine;
  std::string line = dump(json);
  line.resize(line.size() - 2);  // the two closing braces, which the seal puts back
  return line + seal(digest(line));
}

RunRecord decode_record(std::string_view line) {
  return decode(line, [&](const Json& json) {
    RunRecord record = read_record(json);
    // A tool such as jq may have spelt the same values in another way.
    const std::string checksum = json.at("timing").at("checksum");
    expect(is_sealed(line) || encode_record(record).ends_with(seal(checksum)),
           "the record does not match its checksum, so it was edited or damaged");
    return record;
  });
}

RunKey decode_key(std::string_view line) {
  if (is_sealed(line)) {
    return decode(std::string(line.substr(0, line.find(R"(,"seed":)"))) + "}", read_key);
  }
  const RunRecord record = decode_record(line);
  return {record.problem, record.solver, record.run, record.spec};
}

bool is_torn(std::string_view line) {
  line = line.substr(0, line.find_last_not_of('\0') + 1);  // a power cut may leave zeros
  try {
    check_depth(line);
    [[maybe_unused]] const Json whole_line = Json::parse(line);
  } catch (const Json::parse_error& error) {
    return error.byte > line.size();
  } catch (const std::exception&) {
    return false;
  }
  return false;
}

std::string differing_fields(const RunRecord& one, const RunRecord& other) {
  const Json first = deterministic_part(one);
  const Json second = deterministic_part(other);
  Json both = first;
  both.update(second);
  std::vector<std::string> names;
  for (const auto& field : both.items()) {
    const std::string& name = field.key();
    if (dump(first.value(name, Json())) != dump(second.value(name, Json()))) names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string encode_study(const Study& study) {
  Json json = to_json(study);
  json["checksum"] = digest(dump(json));
  return dump(json, 1) + "\n";
}

StoredStudy decode_study(std::string_view text) {
  return decode(
      text,
      [](const Json& json) {
        Study study = read_study(json);
        const bool edited = json.at("checksum") != digest(dump(to_json(study)));
        return StoredStudy{std::move(study), edited};
      },
      newest_study_format);
}

std::string encode_provenance(const Provenance& provenance) {
  const Json json{{"format", stored_format},
                  {"version", provenance.version},
                  {"commit", provenance.commit},
                  {"compiler", provenance.compiler},
                  {"build_type", provenance.build_type},
                  {"libraries", provenance.libraries},
                  {"processor", provenance.processor},
                  {"simd", provenance.simd}};
  return dump(json, 1) + "\n";
}

Provenance decode_provenance(std::string_view text) {
  return decode(text, [](const Json& json) {
    return Provenance{json.at("version"),    json.at("commit"),    json.at("compiler"),
                      json.at("build_type"), json.at("libraries"), json.at("processor"),
                      json.at("simd")};
  });
}

}  // namespace emden
