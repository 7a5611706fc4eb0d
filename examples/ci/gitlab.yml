# Goes in .gitlab-ci.yml of each student's repository. Set GRIDGRADE_REPOSITORY to the address of your copy of gridgrade.
check:
  # It has Node, Python, C and C++. For Java, use an image that has a JDK too.
  image: node:24
  script:
    - git clone --depth 1 "$GRIDGRADE_REPOSITORY" /opt/gridgrade
    - (cd /opt/gridgrade && node scripts/set-up.mjs)
    - node /opt/gridgrade/dist/gridgrade.js check grid-scan . --min-score 70 --out /tmp/results || status=$?
    # Not in after_script, which may not see what lies outside the checkout.
    - node /opt/gridgrade/dist/gridgrade.js export junit /tmp/results/results.json --out gridgrade.xml
    - exit "${status:-0}"
  artifacts:
    when: always
    reports:
      junit: gridgrade.xml
