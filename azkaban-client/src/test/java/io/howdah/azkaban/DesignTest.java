package io.howdah.azkaban;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.azkaban");
  }

  @Override
  protected boolean mayUseGuava() {
    return true;
  }
}
