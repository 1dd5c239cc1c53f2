package com.example;

import org.apache.hadoop.io.Text;

public class WordCountReducer extends org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer<Text> {}
