#include "problems/files/open_keys.hpp"

#include <fmt/format.h>

#include "problems/files/declarations.hpp"
#include "problems/system/posing.hpp"

namespace emden {

std::vector<Parameter> read_outputs(const Yaml& file, Vocabulary names) {
  const Yaml* map = file.given("outputs");
  if (map == nullptr) return {};
  if (!map->is_map() || map->entries().size() > max_outputs)
    map->fail(fmt::format("'outputs' must give a name to each of at most {} numbers", max_outputs),
              "Write a line such as \"slope: y'(0)\" for each.");
  std::vector<Parameter> outputs;
  outputs.reserve(map->entries().size());  // `names` points into it
  for (const Yaml& entry : map->entries()) {
    const std::string name = key_name(entry);
    if (names.declares(name))
      throw InputError(entry.key_position(), fmt::format("the name '{}' is already in use", name),
                       "Choose another. Free constants are printed anyway.");
    outputs.push_back({name, parse_expression(text_of(entry), Role::condition, names)});
    names.outputs[name] = &outputs.back().definition;
  }
  return outputs;
}

void require_compatible_keys(const Yaml& file, const Statement& statement) {
  const auto refuse = [&](std::initializer_list<const char*> keys, std::string_view kind,
                          std::string_view remedy) {
    for (const char* key : keys)
      if (const Yaml* value = file.given(key))
        throw InputError(value->key_position(), fmt::format("{} takes no '{}'", kind, key), remedy);
  };
  if (statement.axes.size() > 1)
    refuse({"free", "eigenvalue", "outputs", "data"}, "an evolution equation",
           "That is for an equation in one variable.");
  if (statement.eigenvalue) {
    refuse({"free", "data", "history", "guess", "exact", "reference"}, "an eigenproblem",
           "Remove it.");
    if (moves_an_end(statement, {&*statement.eigenvalue, 1}))
      file.require("domain").fail("an eigenvalue cannot move an end of the domain",
                                  "List it under 'free'.");
  }
  if (statement.free.empty())
    refuse({"data"}, "a problem without free constants",
           "Name those to fit, as in 'free: {k: 0.5}'.");
  if (moves_an_end(statement, statement.free))
    refuse({"exact", "reference"}, "a problem with a free end",
           "A study measures its errors against the classical solver's answer.");
  if (statement.is_open())
    refuse({"extrapolate"}, "a problem with a free constant or an infinite end", "Remove it.");
}

}  // namespace emden
