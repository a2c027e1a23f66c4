title: Evaluating Classifiers
author: the Evaluating Classifiers authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", _build, benchmarks, classifier_course, course-env, docs, evaluating-classifiers, helpers, homework, tests]

execute:
  # Sphinx still skips a page that has not changed. classifier_course.site makes a
  # change to helpers, data or the pins count as a change to every page.
  execute_notebooks: force
  timeout: 300
  stderr_output: error

# The repository's address is found at build time; without one there are no buttons.
launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org

html:
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

parse:
  # Only what JupyterLab renders too.
  myst_enable_extensions: [dollarmath]

sphinx:
  recursive_update: true
  config:
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    myst_heading_anchors: 3 # so that a link to a section is checked
    html_domain_indices: false
    autodoc_typehints: none # the docstrings give the types in words
    autodoc_member_order: bysource
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    default_role: code
    html_context:
      default_mode: auto # follow the reader's light or dark setting
    html_theme_options:
      navbar_persistent: [] # or the sidebar's button does nothing
      back_to_top_button: false # it would cover the sliders on a phone
    # Jupyter Book's own list, less what asks other hosts or is never used, plus ours.
    extensions:
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments # unused, but Jupyter Book always passes its settings
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinx-mathjax-offline
      - classifier_course.site
