// The two MLPs that turn nodes' vectors into pair scores.
#pragma once

#include "tiecast/learn/matrix.hpp"
#include "tiecast/methods/embedding/vector_model.hpp"

namespace tiecast::embedding {

/// An MLP maps each node's vector, and a pair's score is the dot product of the results.
VectorModel::Arrays fit_dot_decoder(const Graph& graph, const learn::Matrix& vectors,
                                    const Context& context);

/// An MLP scores a pair from its features. `embed` is called on the graph and on parts of it.
/// Throws FitError if no link can be held out.
VectorModel::Arrays fit_pair_decoder(const Graph& graph,
                                     FunctionRef<learn::Matrix(const Graph&)> embed,
                                     const Context& context);

}  // namespace tiecast::embedding
