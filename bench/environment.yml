# The peers of `make bench`.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - scipy
  - pandas
  - pyarrow
  - polars
  - scikit-learn
  - python-graphblas
  - networkit
  - python-igraph
  - gensim
  - opentsne
  - pytorch-cpu
  - pytorch_geometric
  - r-ergm
  - r-jsonlite
  - networkx
  - pip
  - pip:
      - linkpred
      - python-louvain
      - ergmx
