#include <cstdint>

#include "core/error.hpp"
#include "suite/papers/paper.hpp"
#include "suite/papers/paper_study.hpp"

// Any text is refused with an InputError or read, both as a paper's file and as one of its tables.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const emden::Study study =
      emden::make_reproduction({.papers = {emden::paper_names().back()}, .papers_only = true});
  const std::string input(data, size);
  const emden::StoredPaper& sound = study.papers.front();
  std::vector<emden::StoredPaper> papers{sound};
  papers.back().text = input;
  for (const auto& [name, table] : sound.files) papers.emplace_back(sound).files[name] = input;
  for (const emden::StoredPaper& stored : papers) {
    try {
      const emden::Paper paper = emden::read_stored_paper(stored, study);
      paper.method.check({});
      emden::MethodChoice choice = paper.method.adopted();
      (void)paper.method.label(choice, {});
    } catch (const emden::InputError&) {
      continue;
    }
  }
  return 0;
}
