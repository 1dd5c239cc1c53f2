package com.example.streaming;

/** An order event. As CSV it is {@code region,order,amount,epochMillis}. */
public class Order {
  private String region = "";
  private String order = "";
  private long amount;
  private long epochMillis;

  public String getRegion() {
    return region;
  }

  public void setRegion(String region) {
    this.region = region;
  }

  public String getOrder() {
    return order;
  }

  public void setOrder(String order) {
    this.order = order;
  }

  public long getAmount() {
    return amount;
  }

  public void setAmount(long amount) {
    this.amount = amount;
  }

  public long getEpochMillis() {
    return epochMillis;
  }

  public void setEpochMillis(long epochMillis) {
    this.epochMillis = epochMillis;
  }
}
