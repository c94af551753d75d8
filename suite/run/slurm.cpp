#include "suite/run/slurm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>
#include <sstream>

#include "core/digest.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "suite/run/execute.hpp"
#include "suite/run/runner.hpp"
#include "suite/run/schedule.hpp"
#include "suite/store/directory.hpp"
#include "suite/store/shard.hpp"

namespace emden {
namespace {

namespace fs = std::filesystem;

ProcessResult start(const std::vector<std::string>& command, const std::string& input = {}) {
  try {
    return Process(command, input).wait();
  } catch (const std::system_error& error) {
    throw InputError(
        fmt::format("cannot start {}", error.what()),
        "--slurm needs Slurm's commands on the PATH: use it on a cluster's login node.");
  }
}

InputError refusal(const std::string& command, const ProcessResult& result) {
  return InputError(fmt::format("{} failed with exit status {}", command, result.status),
                    boost::trim_copy(result.err));
}

// Variables such as SQUEUE_ACCOUNT are filters that would hide jobs, so they are left out.
std::string ask(const std::vector<std::string>& command) {
  std::vector<std::string> words;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string text = *variable;
    if (text.starts_with("SQUEUE_")) words.push_back("--unset=" + text.substr(0, text.find('=')));
  }
  if (!words.empty()) words.insert(words.begin(), "env");
  words.insert(words.end(), command.begin(), command.end());
  const ProcessResult result = start(words);
  if (result.status != 0) throw refusal(command.front(), result);
  return result.out;
}

// The cluster limits both the highest index and, if it likes, the number of tasks.
int max_tasks() {
  const std::string config = ask({"scontrol", "show", "config"});
  double most = max_shards;
  for (const std::string name : {"MaxArraySize", "max_array_tasks"}) {
    const std::size_t found = config.find(name);
    if (found == std::string::npos) continue;
    const std::size_t first = config.find_first_of("0123456789", found);
    const std::size_t last = config.find_first_not_of("0123456789", first);
    most = std::min(most, parse_number(config.substr(first, last - first)).value_or(most));
  }
  if (most < 1) throw InputError("this cluster has job arrays turned off (MaxArraySize = 0)");
  return static_cast<int>(most);
}

// Slurm has many more states, and adds to them. A job in any other one may yet store runs.
bool has_ended(const std::string& state) {
  static const std::set<std::string> final_states = {
      "BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
      "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED",  "TIMEOUT"};
  return final_states.contains(state);
}

// The comment finds a directory's array again without storing anything about the cluster in it.
std::string active_array(const std::string& comment) {
  std::istringstream queue(
      ask({"squeue", "--me", "--all", "--noheader", "--states=all", "--format=%F %T %k"}));
  for (std::string line; std::getline(queue, line);) {
    std::string job;
    std::string state;
    std::istringstream(line) >> job >> state;
    if (line.find(comment) != std::string::npos && !has_ended(state)) return job;
  }
  return {};
}

// "0-3,7"
std::string index_list(const std::vector<bool>& wanted) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0; first < wanted.size(); ++first) {
    if (!wanted[first]) continue;
    std::size_t last = first;
    while (last + 1 < wanted.size() && wanted[last + 1]) ++last;
    ranges.push_back(last == first ? std::to_string(first) : fmt::format("{}-{}", first, last));
    first = last;
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

// `tail` is shell code; every word stays text.
std::string script(const std::vector<std::string>& words, const std::string& tail = {}) {
  std::string text = "#!/bin/sh\nexec";
  for (const std::string& word : words) {
    text += " '" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
  }
  return text + tail + "\n";
}

// The user's options stand between our defaults, which they may replace, and what must hold.
std::string submit(const std::string& name, const std::vector<std::string>& users,
                   const std::vector<std::string>& ours, const std::string& script) {
  std::vector<std::string> command{"sbatch", "--job-name=" + name, "--open-mode=append",
                                   "--output=emden-%A.log"};
  command.insert(command.end(), users.begin(), users.end());
  command.insert(command.end(), ours.begin(), ours.end());
  command.emplace_back("--parsable");
  const ProcessResult result = start(command, script);
  // With --wait, a job that fails makes sbatch fail too, though it was submitted.
  std::string job = result.out.substr(0, result.out.find_first_not_of("0123456789"));
  if (!job.empty()) return job;
  if (result.status != 0) throw refusal("sbatch", result);
  throw InputError("sbatch submitted nothing", boost::trim_copy(result.out + result.err));
}

// sbatch takes any unambiguous beginning of a long option, and short ones in a bunch, as in -HQ.
std::vector<std::string> checked_options(const std::vector<std::string>& options) {
  std::vector<std::string> kept;
  for (std::string option : options) {
    const std::string name = option.substr(0, option.find('='));
    const auto abbreviates = [&](std::string_view whole) {
      return name.size() > 3 && whole.starts_with(name);
    };
    const std::size_t flags_end =
        option.starts_with('-') ? std::min(option.find_first_not_of("HOQsvW", 1), option.size())
                                : 0;
    if (abbreviates("--array") || abbreviates("--wrap") ||
        (flags_end > 0 && option[flags_end] == 'a')) {
      throw InputError(fmt::format("sbatch's '{}' is emden's to set", option),
                       "Use --tasks N to choose the size of the array, and --tasks-at-once N to "
                       "limit how many of its tasks run together.");
    }
    // A quiet sbatch does not tell the job's number. The user sees none of its output anyway.
    option = boost::erase_all_copy(option.substr(0, flags_end), "Q") + option.substr(flags_end);
    if (option != "-" && !abbreviates("--quiet")) kept.push_back(option);
  }
  return kept;
}

}  // namespace

Submission submit_study(const Study& study, const fs::path& directory,
                        const SlurmOptions& options) {
  const std::vector<std::string> sbatch = checked_options(options.sbatch);
  const int limit = std::min(options.tasks, max_tasks());
  create_results_directory(directory);
  const std::string root = canonical(directory);
  const std::string comment = "emden-" + digest(root);
  Submission submission;
  submission.active_job = active_array(comment);
  if (!submission.active_job.empty()) {
    if (encode_study(ResultsDirectory{root}.study().study) == encode_study(study))
      return submission;
    throw InputError(fmt::format("job {} is still running another study in {}",
                                 submission.active_job, directory.string()),
                     "Wait for it to end, or cancel it with scancel.");
  }

  const StoredRuns stored_runs = open_results(study, directory, options.notice);
  const int shards = static_cast<int>(std::min<std::int64_t>(limit, study.run_count()));
  std::vector<bool> wanted(shards);
  Schedule schedule(stored_runs);
  for (Schedule::Slot slot; schedule.next(slot);) {
    if (slot.stored) continue;
    wanted[slot.shard(shards) - 1] = true;
    ++submission.missing;
  }
  if (submission.missing == 0) return submission;
  require_runnable(Runner(stored_runs.study), stored_runs);
  submission.tasks = static_cast<int>(std::count(wanted.begin(), wanted.end(), true));

  // Tasks run the stored study, so its YAML files may be edited or moved while they wait.
  // Without CPU binding a task sees every core of its node, so it is told its share.
  const std::string threads =
      options.threads > 0 ? std::to_string(options.threads) : "${SLURM_CPUS_PER_TASK:-1}";
  std::string array = "--array=" + index_list(wanted);
  if (options.tasks_at_once > 0) array += fmt::format("%{}", options.tasks_at_once);
  submission.array_job =
      submit("emden", sbatch, {array, "--comment=" + comment},
             script({options.program, "run", root, "--out", root, "--no-report"},
                    fmt::format(R"( --threads "{}" --shard "$((SLURM_ARRAY_TASK_ID + 1))/{}")",
                                threads, shards)));
  if (options.report.empty()) return submission;
  std::vector<std::string> report = options.report;
  report.insert(report.begin(), options.program);
  report.push_back(root);
  try {
    submission.report_job = submit(
        "emden-report", sbatch, {"--dependency=afterany:" + submission.array_job}, script(report));
  } catch (const InputError& error) {
    throw InputError(fmt::format("array {} was submitted, but not the job for its report. When it "
                                 "ends, run this command again",
                                 submission.array_job),
                     error.what());
  }
  return submission;
}

}  // namespace emden
