#include "tiecast/workflow/embed_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <filesystem>
#include <unordered_set>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

// Spaces and control characters become underscores. Names that then coincide get a number.
std::vector<std::string> word2vec_keys(const Strings& names, const Context& context) {
  std::unordered_set<std::string> taken;
  for (std::size_t u = 0; u < names.size(); ++u) taken.emplace(names[u]);
  std::vector<std::string> keys;
  keys.reserve(names.size());
  for (std::size_t u = 0; u < names.size(); ++u) {
    std::string word(names[u]);
    std::ranges::replace_if(word, [](unsigned char c) { return c <= ' '; }, '_');
    std::string& key = keys.emplace_back(word);
    if (word == names[u]) continue;
    for (int copy = 2; !taken.insert(key).second; ++copy) key = fmt::format("{}_{}", word, copy);
    if (key != word) {
      context.note(fmt::format("\"{}\" is written as {}, since {} is taken.", names[u], key, word));
    }
  }
  return keys;
}

void write_word2vec(const Strings& names, const learn::Matrix& vectors, Output& output,
                    const Context& context) {
  output.write(fmt::format("{} {}\n", vectors.rows(), vectors.columns()));
  const std::vector<std::string> keys = word2vec_keys(names, context);
  std::array<char, 32> digits{' '};
  std::string line;
  for (std::size_t u = 0; u < vectors.rows(); ++u) {
    context.check_cancelled();
    line = keys[u];
    for (const float value : vectors.row(u)) {
      line.append(digits.data(), std::to_chars(&digits[1], &digits.back(), value).ptr);
    }
    output.write(line += '\n');
  }
}

// Version 1.0 of NumPy's format: a magic string, the header's length, and a header that is padded
// so that the data starts at a multiple of 64 bytes.
void write_npy(const learn::Matrix& vectors, Output& output) {
  constexpr std::string_view kStart("\x93NUMPY\x01\x00\x76\x00", 10);
  const std::string header = fmt::format(
      "{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}), }}",
      std::endian::native == std::endian::little ? '<' : '>', vectors.rows(), vectors.columns());
  output.write(fmt::format("{}{:<{}}\n", kStart, header, 0x76 - 1));
  for (std::size_t u = 0; u < vectors.rows(); ++u) {
    output.write({reinterpret_cast<const char*>(vectors[u]), vectors.columns() * sizeof(float)});
  }
}

}  // namespace

std::vector<std::string> vector_files(const std::string& path) {
  if (content_extension(path) != ".npy") return {path};
  return {path, std::filesystem::path(path).replace_extension(".names.csv")};
}

void check_vector_path(const std::string& path) {
  const std::string ending = ascii_lower(std::filesystem::path(path).extension().string());
  if (!asks_for_compression(path) && !is_one_of(ending, ".bin .json .npz .zip")) return;
  throw UsageError(fmt::format(
      "vectors cannot be written as {}. Use .txt for word2vec text, .csv, .tsv, .xlsx or .npy.",
      ending));
}

void write_vectors(const Strings& names, const learn::Matrix& vectors, OutputSet& files,
                   const std::string& path, const Context& context) {
  const std::vector<std::string> paths = vector_files(path);
  if (paths.size() == 1) return write_word2vec(names, vectors, files.file(path), context);
  write_npy(vectors, files.file(path));
  CsvWriter writer(files.file(paths[1]));
  write_vector_table(names, learn::Matrix(), writer, context);
}

void write_vector_table(const Strings& names, const learn::Matrix& vectors, TableSink& sink,
                        const Context& context) {
  Columns columns{{"author", Column::author}};
  for (std::size_t k = 1; k <= vectors.columns(); ++k)
    columns.emplace_back(fmt::format("v{}", k), Column::single);
  sink.start("vectors", columns);
  std::vector<Cell> cells(columns.size());
  for (std::size_t u = 0; u < names.size(); ++u) {
    context.check_cancelled();
    cells[0] = std::string(names[u]);
    for (std::size_t k = 0; k < vectors.columns(); ++k) cells[k + 1] = double{vectors[u][k]};
    sink.row(cells);
  }
}

}  // namespace tiecast
