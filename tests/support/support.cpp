#include "tests/support/support.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tiecast/base/random.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast::test {
namespace {

Strings numbered_names(std::size_t count) {
  Strings::Builder names;
  for (std::size_t u = 0; u < count; ++u) names.add(std::to_string(u));
  return std::move(names).build();
}

std::string shell_quoted(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string project_path(std::string_view relative) {
  return std::filesystem::path(TIECAST_ROOT) / relative;
}

std::string shared_path(std::string_view relative) {
  const char* folder = std::getenv("TIECAST_SHARED");
  return std::filesystem::path(project_path(folder != nullptr ? folder : "../shared")) / relative;
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<std::vector<std::string>> read_tsv(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(read_file(path));
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line)) {
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
  }
  return rows;
}

TempDir::TempDir() {
  std::string pattern = std::filesystem::temp_directory_path() / "tiecast-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

void write_csv(const std::string& path, FunctionRef<void(TableSink&)> rows) {
  OutputSet files({.outputs = {path}});
  CsvWriter writer(files.file(path));
  rows(writer);
  files.commit();
}

std::string command_path() {
  return TIECAST_COMMAND;
}

Outcome run_shell(const std::string& line) {
  const TempDir dir;
  const std::string folder = std::filesystem::path(command_path()).parent_path();
  const std::string script = "PATH=" + shell_quoted(folder) + ":$PATH; (" + line +
                             ") </dev/null >" + shell_quoted(dir.path("out")) + " 2>" +
                             shell_quoted(dir.path("err"));
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(dir.path("out")),
          read_file(dir.path("err"))};
}

Outcome run_tiecast(const std::vector<std::string>& arguments) {
  std::string line = "tiecast";
  for (const std::string& argument : arguments) line += ' ' + shell_quoted(argument);
  return run_shell(line);
}

Dataset network_of(std::size_t author_count, const std::vector<Link>& links) {
  return Dataset::from_network(numbered_names(author_count),
                               Graph::from_links(author_count, links));
}

Dataset random_network(std::size_t author_count, double probability, std::uint64_t seed,
                       int max_weight) {
  Random random(seed, "test network");
  std::vector<Link> links;
  for (NodeId u = 0; u < author_count; ++u) {
    for (NodeId v = u + 1; v < author_count; ++v) {
      if (!random.chance(probability)) continue;
      links.push_back({u, v, static_cast<float>(1 + random.below(max_weight))});
    }
  }
  return network_of(author_count, links);
}

Dataset papers_of(std::size_t author_count, const std::vector<TestPaper>& papers,
                  std::uint32_t max_team) {
  IdLists::Builder teams;
  std::vector<std::int16_t> years;
  for (const TestPaper& paper : papers) {
    teams.add(paper.authors);
    years.push_back(static_cast<std::int16_t>(paper.year));
  }
  Corpus corpus;
  corpus.teams = std::move(teams).build();
  corpus.years = std::move(years);
  return Dataset::from_papers(numbered_names(author_count), std::move(corpus), max_team, {});
}

Dataset random_papers(std::size_t author_count, std::size_t paper_count, std::uint64_t seed) {
  Random random(seed, "test papers");
  std::vector<TestPaper> papers(paper_count);
  for (auto& [year, authors] : papers) {
    year = 2000 + static_cast<int>(random.below(10));
    for (auto draws = 1 + random.below(5); draws > 0; --draws) {
      const auto author = static_cast<NodeId>(random.below(author_count));
      if (std::ranges::find(authors, author) == authors.end()) authors.push_back(author);
    }
  }
  return papers_of(author_count, papers);
}

}  // namespace tiecast::test
