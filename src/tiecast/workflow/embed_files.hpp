#pragma once

#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/lists.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/learn/matrix.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// The path and, since an .npy file has no room for names, a file for those beside it.
std::vector<std::string> vector_files(const std::string& path);
/// Throws UsageError if the path promises another format than NumPy's or word2vec's.
void check_vector_path(const std::string& path);

/// As .npy, or otherwise as word2vec text.
void write_vectors(const Strings& names, const learn::Matrix& vectors, OutputSet& files,
                   const std::string& path, const Context& context);
/// The columns author, v1, v2 and so on.
void write_vector_table(const Strings& names, const learn::Matrix& vectors, TableSink& sink,
                        const Context& context);

}  // namespace tiecast
