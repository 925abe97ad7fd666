# Set GOV_SOURCE to a git URL of gov with a commit, as in git+https://HOST/OWNER/gov.git#COMMIT
gov:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  # gov is built in a clone, since npm 12 does not install from git unless told to.
  before_script:
    - gov_url=${GOV_SOURCE#git+} gov_home=$(mktemp -d)
    - git clone --quiet "${gov_url%#*}" "$gov_home"
    - git -C "$gov_home" checkout --quiet "${gov_url##*#}"
    - (cd "$gov_home" && npm run --silent setup && npm run --silent build && ln -s gov.cjs bin/gov)
    - export PATH="$gov_home/bin:$PATH"
  script:
    # A fork's pipeline runs in the fork. The base and the policy must come from the parent's branches.
    - parent=origin
    - if [ "${CI_MERGE_REQUEST_PROJECT_URL:-$CI_PROJECT_URL}" != "$CI_PROJECT_URL" ]; then parent=$CI_MERGE_REQUEST_PROJECT_URL.git; fi
    - >-
      git -c credential.helper='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f'
      fetch --quiet --prune --no-tags "$parent" '+refs/heads/*:refs/remotes/origin/*'
    # The verdict's status comes last, so that a needed review cannot hide a failed gate.
    - verdict=0
    - gov check --base "refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" || verdict=$?
    - gov validate --format junit > gov-validate.xml
    - exit "$verdict"
  artifacts:
    when: always
    reports:
      junit: gov-validate.xml
