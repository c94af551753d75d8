#include "suite/store/directory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "core/error.hpp"
#include "core/files.hpp"

namespace emden {
namespace {

namespace fs = std::filesystem;

InputError newer(const fs::path& file, std::int64_t line, const NewerFormat& error) {
  return {Position{file.string(), static_cast<int>(line), 0, {}}, error.what(),
          "A newer release wrote it. Upgrade emden; nothing has been changed."};
}

template <class Decode>
auto decode_file(const fs::path& file, const Decode& decode) {
  try {
    return decode(read_file(file, max_stored_study_bytes));
  } catch (const NewerFormat& error) {
    throw newer(file, 0, error);
  }
}

template <class Decode>
auto decode_if_sound(const fs::path& file, const Decode& decode)
    -> std::optional<decltype(decode(""))> {
  if (!exists(file)) return std::nullopt;
  try {
    return decode_file(file, decode);
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

// Other programs keep logs in runs/ too. Users may rename or join emden's files, so those are
// known by their name or else by their content.
bool is_run_file(const fs::directory_entry& entry) {
  const fs::path& path = entry.path();
  if (path.extension() != ".jsonl" || !entry.is_regular_file()) return false;
  const std::string stem = path.stem();
  if (stem.size() == 16 && stem.find_first_not_of("0123456789abcdef") == std::string::npos)
    return true;
  std::string head(std::size_t{1} << 20U, ' ');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  return head.find(R"("checkpoint_seconds")") != std::string::npos;
}

}  // namespace

fs::path ResultsDirectory::machine_file(const std::string& id) const {
  return root / "machines" / fs::path(id + ".json").filename();
}

std::vector<fs::path> ResultsDirectory::run_files() const {
  std::vector<fs::path> files;
  if (!is_directory(root / "runs")) return files;
  for (const auto& entry : fs::directory_iterator(root / "runs")) {
    if (is_run_file(entry)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

StoredStudy ResultsDirectory::study() const {
  if (!exists(study_file())) {
    throw InputError(Position{root.string(), 0, 0, {}},
                     is_directory(root) ? "this directory has no study.json" : "no such directory",
                     "Name the directory that a study was run into with --out.");
  }
  try {
    return decode_file(study_file(), decode_study);
  } catch (const Malformed& error) {
    throw InputError(Position{study_file().string(), error.line, 0, {}},
                     fmt::format("the stored study is damaged: {}", error.what()),
                     "Run the study into this directory again: that restores the file, and keeps "
                     "the stored runs.");
  }
}

std::optional<StoredStudy> ResultsDirectory::study_if_sound() const {
  return decode_if_sound(study_file(), decode_study);
}

std::optional<Provenance> ResultsDirectory::machine(const std::string& id) const {
  auto provenance = decode_if_sound(machine_file(id), decode_provenance);
  return provenance && provenance->id() == id ? provenance : std::nullopt;
}

std::vector<Damage> ResultsDirectory::for_each_line(
    const std::function<void(std::string_view)>& visit) const {
  std::vector<Damage> damage;
  const auto buffer = std::make_unique_for_overwrite<char[]>(max_line_bytes);
  for (const fs::path& file : run_files()) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream && !exists(file)) continue;  // a writer has removed its empty file
    for (std::int64_t number = 1; !stream.eof(); ++number) {
      stream.getline(buffer.get(), max_line_bytes);
      if (stream.bad() || !stream.is_open()) {
        throw InputError(Position{file.string(), 0, 0, {}}, "cannot read this file");
      }
      const std::string_view line(buffer.get(), stream.gcount() - (stream.good() ? 1 : 0));
      try {
        if (stream.fail() && !stream.eof()) {
          stream.clear();
          stream.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
          throw Malformed(fmt::format("the line is longer than {} bytes", max_line_bytes));
        }
        if (line.find_first_not_of(" \t\r") != std::string_view::npos) visit(line);
      } catch (const Malformed& error) {
        if (stream.eof() && is_torn(line)) break;
        damage.push_back({"runs/" + file.filename().string(), number, error.what()});
      } catch (const NewerFormat& error) {
        throw newer(file, number, error);
      }
    }
  }
  return damage;
}

SeriesIndex::SeriesIndex(const Study& study) {
  for (std::size_t i = 0; i < study.series.size(); ++i) {
    const Series& one = study.series[i];
    entries_[{study.problems[one.problem].label, study.solvers[one.solver].label}] = {
        i, one.runs, study.spec(one)};
  }
}

const SeriesIndex::Entry* SeriesIndex::find(const std::string& problem,
                                            const std::string& solver) const {
  const auto found = entries_.find({problem, solver});
  return found == entries_.end() ? nullptr : &found->second;
}

std::string describe(const Damage& damage, const fs::path& directory) {
  return fmt::format("{}:{}: {}", (directory / damage.file).string(), damage.line, damage.cause);
}

}  // namespace emden
