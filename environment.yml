# conda env create -f environment.yml && conda activate cardlab && cardlab
name: cardlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.13
  - chardet>=7.4.3
  - comm>=0.2
  - ipykernel>=6.29
  - ipython>=8.12
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - mistune>=3
  - numpy>=1.26
  - openpyxl>=3.1
  - platformdirs>=4
  - psutil>=5.9
  - segno>=1.6
  - tinycss2>=1.3
  - tornado>=6.4
  - tqdm>=4.66
  - voila<0.6,>=0.5.8
  - nodejs>=22 # for cardlab publish --static
  - pip
  - pip:
      - -e .
