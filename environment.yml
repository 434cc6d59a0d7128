# conda env create -f environment.yml && conda activate cardlab && cardlab
name: cardlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.13
  - beautifulsoup4>=4.12
  - chardet>=7.4.3
  - comm>=0.2
  - ipykernel>=6.29
  - ipython>=8.12
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8
  - jupyter_core>=5
  - jupyter_server>=2.4
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - mistune>=3.1
  - nbconvert>=7
  - nbformat>=5.9
  - numpy>=1.26
  - openpyxl>=3.1
  - packaging>=23
  - platformdirs>=4
  - psutil>=5.9
  - pyzmq>=25
  - segno>=1.6
  - tinycss2>=1.3
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5.9
  - voila<0.6,>=0.5.8
  - xlsxwriter>=3.2
  - nodejs>=22 # for cardlab publish --static
  - pip
  - pip:
      - -e .
