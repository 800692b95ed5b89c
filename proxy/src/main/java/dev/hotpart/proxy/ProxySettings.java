package dev.hotpart.proxy;

/** @param sampleUnits the read units that may be spent on each table's stored items; zero to leave them unread */
public record ProxySettings(Upstream upstream, boolean allowsWrites, long sampleUnits) {}
