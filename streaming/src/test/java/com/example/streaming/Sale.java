package com.example.streaming;

import java.math.BigDecimal;
import java.time.Instant;

/** A bean with one property of each kind that can go wrong. */
public class Sale {
  public enum Channel {
    SHOP,
    WEB
  }

  private String region;
  private long amount;
  private Integer discount;
  private BigDecimal price;
  private Instant soldAt;
  private Channel channel;

  public static Sale of(String region, long amount) {
    Sale sale = new Sale();
    sale.region = region;
    sale.amount = amount;
    return sale;
  }

  public String getRegion() {
    return region;
  }

  public void setRegion(String region) {
    this.region = region;
  }

  public long getAmount() {
    return amount;
  }

  public void setAmount(long amount) {
    this.amount = amount;
  }

  public Integer getDiscount() {
    return discount;
  }

  public void setDiscount(Integer discount) {
    this.discount = discount;
  }

  public BigDecimal getPrice() {
    return price;
  }

  public void setPrice(BigDecimal price) {
    this.price = price;
  }

  public Instant getSoldAt() {
    return soldAt;
  }

  public void setSoldAt(Instant soldAt) {
    this.soldAt = soldAt;
  }

  public Channel getChannel() {
    return channel;
  }

  public void setChannel(Channel channel) {
    this.channel = channel;
  }
}
