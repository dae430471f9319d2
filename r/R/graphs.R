# A graph as two data frames. MemoryFiles::node_tables in the library gives their layout.
graph_tables <- function(x, option, two_mode) {
  if (inherits(x, "igraph")) {
    nodes <- igraph::vertex_attr(x)
    labels <- if ("name" %in% names(nodes)) nodes[["name"]] else seq_len(igraph::vcount(x))
    ends <- as.data.frame(igraph::as_edgelist(x, names = FALSE))
    return(list(links = list2DF(c(ends, igraph::edge_attr(x))),
                nodes = list2DF(c(list(name = labels), nodes[names(nodes) != "name"]))))
  }
  if (inherits(x, "network")) {
    if (network::network.naedgecount(x) > 0) {
      refuse("input", "The network has missing (NA) edges. Set each to 0 or 1.")
    }
    nodes <- network::as.data.frame.network(x, unit = "vertices")
    if (network::is.bipartite(x)) {
      nodes$bipartite <- seq_len(nrow(nodes)) > network::get.network.attribute(x, "bipartite")
    }
    x <- network::`network.vertex.names<-`(x, seq_len(nrow(nodes)))
    return(list(links = network::as.data.frame.network(x, unit = "edges"), nodes = nodes))
  }
  if (inherits(x, "Matrix") || is.matrix(x) && !is.character(x)) return(matrix_tables(x, two_mode))
  refuse("usage", option$shown, " takes paths, data frames, graphs of igraph or network, and ",
         "numeric matrices, not ", class(x)[1], ".")
}

matrix_tables <- function(x, two_mode) {
  sides <- Filter(Negate(is.null), unname(dimnames(x)))
  if (anyNA(x)) refuse("input", "The matrix holds NA. Put 0 where there is no link.")
  if (!two_mode && (nrow(x) != ncol(x) || length(unique(sides)) > 1)) {
    refuse("input", "The matrix's rows and columns differ. If its rows are authors and its ",
           "columns papers, give two_mode = TRUE. If it is the other way round, also use t().")
  }
  labels <- c(if (two_mode) rownames(x) else unlist(sides[1]), seq_len(nrow(x)))[seq_len(nrow(x))]
  at <- Matrix::which(x != 0, arr.ind = TRUE, useNames = FALSE)
  links <- data.frame(i = at[, 1], j = at[, 2], weight = as.double(x[at]))
  if (!two_mode) return(list(links = links, nodes = data.frame(name = labels)))
  links$j <- links$j + nrow(x)
  nodes <- data.frame(name = c(labels, rep(NA, ncol(x))), type = rep(c(FALSE, TRUE), dim(x)))
  list(links = links, nodes = nodes)
}
